import assert from "node:assert/strict";
import { test } from "node:test";
import { isNearMiss, parseAnswer } from "../../static/js/lessons/answers.js";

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

test("an answer with too few decimals is a near miss, and a wrong count is not", () => {
  const near = [
    [0.68, 0.675],
    [0.67, 0.675],
    [0.7, 0.675],
    [-0.04, -0.0375],
    [1.91, 1.9],
  ];
  const far = [
    [0.5, 0.675],
    [1, 0.675],
    [-0.68, 0.675],
    [0, 0.04],
    [0.4, 0.5],
    [99, 100],
    [0.1, 0],
  ];
  for (const [given, value] of near) assert.ok(isNearMiss(given, value), `${given} for ${value}`);
  for (const [given, value] of far) assert.ok(!isNearMiss(given, value), `${given} for ${value}`);
});
