import assert from "node:assert/strict";
import { test } from "node:test";
import { parseAnswer } from "../../static/js/lessons/answers.js";

test("an answer is read as students type it", () => {
  const typed = {
    0.375: ["3/8", " 3 / 8 ", "0,375", ".375", "37.5 %", "⅜", "loss = 3/8", "1.5/4", "-3/-8", "+3/8"],
    "-1.5": ["-3/2", "−1 1/2", "-1½", "– 1.5", "3/−2", "w ≈ -1.5"],
  };
  for (const [value, texts] of Object.entries(typed))
    for (const text of texts) assert.equal(parseAnswer(text), Number(value), text);
  for (const text of ["", "1/0", "3/", "1/2/3", "1 2", "half", "1,000", "%"])
    assert.ok(Number.isNaN(parseAnswer(text)), text);
});
