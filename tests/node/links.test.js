import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { recipeNamed } from "../../static/js/base/boot.js";
import { chooseConvention, setTestData } from "../../static/js/play/edits.js";
import { pack, unpack } from "../../static/js/play/fragment.js";
import { fetchPreset, loadPreset } from "../../static/js/play/loading.js";
import { goTo, totals } from "../../static/js/play/position.js";
import { showScenario } from "../../static/js/play/scenario.js";
import { fromSnapshot, snapshot } from "../../static/js/play/snapshot.js";
import { segment, setView, state } from "../../static/js/play/state.js";
import { fromTypedAddress, toTypedAddress } from "../../static/js/play/typed-address.js";
import { readCopy, restoreCopy, workingCopy } from "../../static/js/play/working-copy.js";
import { addPoint, open, settled, setUp, weights } from "./page.js";

const packed = (text) => `1.${deflateSync(text).toString("base64url")}`;
const typed = async (query) => showScenario(fromTypedAddress(new URLSearchParams(query)));
const showSnapshot = async (stored) => showScenario(fromSnapshot(stored));

const AND = {
  name: "AND",
  task: "classification",
  input_names: ["x1", "x2"],
  target_name: "t",
  classes: [0, 1],
  notes: ["Skipped a title."],
  inputs: [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ],
  targets: [0, 0, 0, 1],
};

test("a link brings back a network after an edit, with its test set, notes, step and view", async () => {
  await setUp({ ...AND, rows: 4, row_numbers: null }, "network", {
    model: "tanh",
    hidden: [3],
    standardize: true,
  });
  await setTestData(await fetchPreset({ preset: "or" }));
  await goTo(0, 9);
  await addPoint([2, 2], 1);
  await goTo(1, 4);
  await chooseConvention("plus_b");
  setView({ tab: "steps", leadingOne: true });
  const shown = () => [
    weights(),
    state.frame.state.test,
    segment().data.inputs,
    segment().data.notes,
    state.view,
  ];
  const [before, link] = [shown(), await pack(snapshot())];
  await open("line", "regression");
  await chooseConvention("threshold");
  await showSnapshot(await unpack(link));
  assert.deepEqual(shown(), before);
});

test("a replay that misses the shared error says so", async () => {
  await open("xor", "network");
  await goTo(0, 40);
  const shared = snapshot();
  await showSnapshot(shared);
  assert.equal(state.notice, "");
  await showSnapshot({ ...shared, loss: shared.loss * 1.001 });
  assert.match(state.notice, /where it was shared/);
});

test("a link of format 1 opens", async () => {
  const settings = { model: "perceptron", learning_rate: 1, tie: "mistake" };
  await showSnapshot(
    await unpack(packed(JSON.stringify({ data: AND, settings, step: 1, view: { tab: "unit" } }))),
  );
  assert.deepEqual([weights(), state.view.tab, segment().recipe], [[[[[0, 0]], [-1]]], "unit", "perceptron"]);
});

test("a link that is cut anywhere, too large or too new says so", async () => {
  const link = await pack(snapshot());
  for (let length = 0; length < link.length; length++)
    await assert.rejects(unpack(link.slice(0, length)), /cut off/);
  await assert.rejects(unpack(packed(`"${"a".repeat(20_000_000)}"`)), /more than/);
  await assert.rejects(unpack(`2${link.slice(1)}`), /newer version/);
});

test("what a link holds is checked before anything on screen changes", async () => {
  const { timeline, view } = state;
  for (const [held, message] of [
    [null, /no table/],
    [{ data: { ...AND, classes: "01" } }, /classes/],
    [{ data: { ...AND, targets: [0, 1] } }, /Points/],
    [
      {
        data: {
          ...AND,
          inputs: [
            [0, "x"],
            [0, 1],
            [1, 0],
            [1, 1],
          ],
        },
      },
      /Give a number/,
    ],
    [{ data: { origin: { preset: "../runs" } } }, /no preset/],
    [{ data: AND, settings: { learning_rate: 0 } }, /Learning rate: .* above 0/],
    [{ data: AND, step: -1 }, /whole number/],
  ]) {
    await assert.rejects(showSnapshot(held), message);
  }
  assert.deepEqual([state.timeline, state.view], [timeline, view]);
  await showSnapshot({
    data: AND,
    view: { tab: 3, axes: [0.5, -1], bounds: { x: [1, 1], y: [0, 1] }, tabs: [] },
  });
  assert.deepEqual(state.view, view);
});

test("a typed address takes presets, recipes, settings and the view by name", async () => {
  await typed(
    "preset=xor&recipe=pocket&tab=steps&features=x1,x2,x1*x2&learning_rate=.5&convention=plus_b&step=3&embed" +
      "&download=1&inline=1",
  );
  const { pocket, features, learning_rate, tie } = state.run.info.settings;
  assert.deepEqual([pocket, features, learning_rate, tie], [true, ["x1", "x2", "x1*x2"], 0.5, "positive"]);
  assert.deepEqual([segment().data.name, state.view.tab, totals().step], ["XOR", "steps", 3]);
  await typed("preset=moons&rows=30&hidden=3&standardize");
  assert.deepEqual(
    [segment().data.rows, weights().length, state.run.info.settings.standardize],
    [30, 2, true],
  );
  await typed("preset=line");
  assert.equal(segment().recipe, "regression");
  await assert.rejects(typed("preset=xor&rate=1"), /“rate” is not the name of a setting/);
  await assert.rejects(typed("recipe=pockets"), /no recipe/);
  await assert.rejects(typed("convention=mine"), /not a value/);
});

test("a typed address suits a network to its data, except in what it names; a saved link stays as it is", async () => {
  const shown = () => ["standardize", "hidden", "learning_rate"].map((name) => state.run.info.settings[name]);
  await typed("preset=digits&recipe=network");
  assert.deepEqual(shown(), [true, [8], 0.005]);
  await typed("preset=digits&recipe=network&hidden=4&learning_rate=0.3&standardize=false");
  assert.deepEqual(shown(), [false, [4], 0.3]);
  const { settings } = recipeNamed("network");
  await showSnapshot({ data: { origin: { preset: "wine" } }, recipe: "network", settings });
  assert.deepEqual(shown(), [false, [4], 0.3]);
});

test("a typed view brings the rule that it needs", async () => {
  await typed("preset=xor&tab=network");
  assert.deepEqual([segment().recipe, state.notice], ["network", ""]);
});

test("a working copy brings back the timeline and its counters", async () => {
  await goTo(0, 25);
  await addPoint([4, 4], 0);
  await goTo(1, 30);
  const [before, text] = [[weights(), totals()], workingCopy()];
  await loadPreset({ preset: "xor" });
  await restoreCopy(readCopy(text));
  await settled();
  assert.deepEqual([weights(), totals()], before);
  for (const damaged of [null, "", "{}", text.slice(0, -9), text.replace('"format":1', '"format":2')])
    assert.equal(readCopy(damaged), null);
});

test("a link needs only inputs and targets, and a large one is held as a sample", async () => {
  await showSnapshot({ data: { inputs: AND.inputs, targets: ["no", "no", "no", "yes"] }, step: 2 });
  assert.deepEqual(
    [segment().data.classes, segment().recipe, totals().step],
    [["no", "yes"], "perceptron", 2],
  );
  await showSnapshot({ data: { inputs: [[0], [1]], targets: [0.5, 2], task: "regression" } });
  assert.equal(segment().recipe, "regression");
  const inputs = Array.from({ length: 2500 }, (_, n) => [n, n % 7]);
  await showSnapshot({ data: { ...AND, inputs, targets: inputs.map(([x]) => x % 2) } });
  assert.deepEqual([segment().data.rows, segment().data.inputs.length], [2500, 2000]);
});

test("a link's settings are whole, while a scenario's lie over its recipe", async () => {
  const given = { data: { origin: { preset: "xor" } }, recipe: "pocket", settings: { max_epochs: 7 } };
  const shown = () => ["pocket", "max_epochs"].map((name) => state.run.info.settings[name]);
  await showSnapshot(given);
  assert.deepEqual(shown(), [false, 7]);
  await showScenario(given);
  assert.deepEqual(shown(), [true, 7]);
});

test("the last scenario that was asked for is shown, and one that is on screen keeps its run", async () => {
  const [xor, or] = ["xor", "or"].map((preset) => ({ data: { origin: { preset } } }));
  await Promise.all([showScenario(xor), showScenario(or)]);
  assert.equal(segment().data.name, "OR");
  await settled();
  const { run } = state;
  await showScenario({ ...or, view: { tab: "unit" } });
  assert.deepEqual([state.run === run, state.view.tab], [true, "unit"]);
});

test("a working copy leaves out the rows of a large preset, and gets them back from a server that lost them", async () => {
  await open("digits", "softmax");
  const { inputs, id } = segment().data;
  const text = workingCopy();
  assert.ok(text.length < 10_000);
  await restoreCopy(readCopy(text.replace(id, "0".repeat(id.length))));
  await settled();
  assert.deepEqual([segment().data.inputs, state.frame.state.step], [inputs, 0]);
});

test("a short address gives the same run and view to a reader with another book", async () => {
  for (const [preset, recipe, settings] of [
    ["xor", "pocket", { learning_rate: 0.5, features: ["x1", "x2", "x1*x2"] }],
    ["moons", "network", { hidden: [4, 2] }],
    ["three_blobs", "perceptron", { initial_bias: [1, 0, -1], standardize: true }],
    ["line", "regression", {}],
  ]) {
    await chooseConvention("plus_b");
    await open(preset, recipe, settings);
    await goTo(0, 7);
    setView({ tab: "steps", leadingOne: true });
    const shown = () => [weights(), state.run.info.settings, segment().data.inputs, state.view];
    const [before, query] = [shown(), toTypedAddress(snapshot())];
    assert.ok(query.length < 215, query);
    await open("and", "perceptron");
    await chooseConvention("threshold");
    setView({ tab: "plane", leadingOne: false });
    await typed(query);
    await settled();
    assert.deepEqual(shown(), before);
  }
  await addPoint([2], 1);
  assert.equal(toTypedAddress(snapshot()), null);
});
