import assert from "node:assert/strict";
import { test } from "node:test";
import { boot, recipeNamed } from "../../static/js/base/boot.js";
import * as edits from "../../static/js/play/edits.js";
import { fetchPreset, loadPreset } from "../../static/js/play/loading.js";
import { pause, runToEnd } from "../../static/js/play/player.js";
import { withoutPoint } from "../../static/js/play/points.js";
import { goTo, totals } from "../../static/js/play/position.js";
import { shapeOf } from "../../static/js/play/settings.js";
import {
  chooseClass,
  chooseTool,
  lockPoints,
  on,
  segment,
  setTab,
  state,
} from "../../static/js/play/state.js";
import { addPoint, network, open, settled, stall, weights } from "./page.js";

const { changeSettings, chooseConvention, chooseRecipe, goOn, redo, undo } = edits;
const ZEROS = [[[[0, 0]], [0]]];

test("a point carries on from the weights on screen, and the counters go on", async () => {
  await goTo(0, 25);
  const [before, counted] = [weights(), totals()];
  assert.ok(counted.updates > 0 && counted.epoch === 1);
  await addPoint([4, 4], 0);
  assert.deepEqual([weights(), totals()], [before, counted]);
  await goTo(1, 21);
  assert.deepEqual(totals(), { step: 46, epoch: 2, updates: counted.updates + state.frame.state.updates });
});

test("a third class gets a unit of zeros beside the carried ones, and gives it up again", async () => {
  await goTo(0, 25);
  const [[[w], [b]]] = weights();
  await addPoint([4, -4], 2);
  assert.deepEqual(weights(), [
    [
      [w.map((value) => -value), w, [0, 0]],
      [0 - b, b, 0],
    ],
  ]);
  await edits.editPoints(withoutPoint(segment().data, 20));
  assert.deepEqual([weights(), totals().step], [[[[w], [b]]], 25]);
});

test("a standardised network carries every layer over an edit, as the same function", async () => {
  await open("moons", "network", { hidden: [3, 2], standardize: true });
  await goTo(0, 50);
  const outputs = async () =>
    (
      await state.run.call("POST", "/predict", {
        body: {
          inputs: [
            [0.3, -1],
            [2, 1],
          ],
          step: state.timeline.step,
        },
      })
    ).activations.flat();
  const before = await outputs();
  await addPoint([9, 9], 0);
  assert.equal(state.timeline.index, 1);
  for (const [n, a] of (await outputs()).entries()) assert.ok(Math.abs(a - before[n]) < 1e-12);
});

test("the rate carries on while the run is under way, and begins again once it has stopped", async () => {
  await goTo(0, 5);
  const before = weights();
  await changeSettings({ learning_rate: 0.5 });
  assert.deepEqual(weights(), before);
  await runToEnd();
  await changeSettings({ learning_rate: 1 });
  assert.deepEqual([weights(), totals().step], [ZEROS, 0]);
});

test("every other setting begins again, unless its value is the present one", async () => {
  for (const change of [{ order: "shuffled" }, { pocket: true }, { standardize: true }, { batch_size: 2 }]) {
    await goTo(0, 5);
    await changeSettings({ bias_update: "learned" });
    assert.equal(totals().step, 5);
    await changeSettings(change);
    assert.deepEqual([weights(), totals().step], [ZEROS, 0]);
  }
});

test("raising the epoch limit keeps the pocket, the decayed rate and the counters", async () => {
  await open("overlapping", "pocket", { decay: { every: 10, factor: 0.5 } });
  await runToEnd();
  const kept = () => [state.frame.state.best, state.frame.state.learning_rate, totals()];
  const before = kept();
  await changeSettings({ max_epochs: 80 });
  assert.deepEqual([kept(), state.playing, state.frame.state.status], [before, true, "running"]);
  await runToEnd();
  assert.equal(totals().epoch, 80);
  await Promise.all([goOn(), goOn()]);
  pause();
  assert.deepEqual([totals().epoch, state.run.info.settings.max_epochs], [80, 160]);
  await changeSettings({ max_epochs: 10 });
  assert.deepEqual([totals().epoch, state.frame.state.status], [10, "epoch_limit"]);
});

test("an edit just after Undo, before the server has answered, keeps the timeline", async () => {
  await goTo(0, 5);
  await addPoint([4, 4], 1);
  await goTo(1, 7);
  const before = weights();
  await addPoint([5, 5], 1);
  await chooseRecipe("batch");
  const release = stall();
  undo();
  undo();
  const edit = addPoint([-4, -4], 0);
  release();
  await edit;
  assert.deepEqual([state.timeline.ends, weights(), segment().data.rows], [[5, 7], before, 22]);
});

test("an edit is one request that stores nothing, and overtaken edits are none", async () => {
  await addPoint([4, 4], 1);
  await Promise.all([5, 6, 7].map((x) => addPoint([x, 4], 1)));
  await state.run.fetchFacts();
  const sent = network.sent.map(({ path, body }) => [path, body.keep, body.dataset.inputs.length]);
  assert.deepEqual(sent, [
    ["/runs/open", false, 21],
    ["/runs/open", false, 24],
  ]);
  assert.equal(state.run.verdicts[0].separable, true);
});

test("starting weights outlast an empty plane, and Clear is ready for two classes", async () => {
  await edits.clear();
  await changeSettings({ initial_weights: [[1, -2]], initial_bias: [3] });
  await edits.clear();
  await addPoint([1, 1], 0);
  await addPoint([2, 1], 1);
  assert.deepEqual(weights(), [[[[1, -2]], [3]]]);
  chooseClass(2);
  await addPoint([3, 1], 2);
  assert.match(state.notice, /Starting weights/);
  chooseTool("erase");
  await edits.clear();
  assert.deepEqual(
    [state.tool, state.chosenClass, segment().data.classes, state.notice],
    ["add", 0, [0, 1], ""],
  );
});

test("the convention sets the tie rule, which survives a change of rule and is undone with it", async () => {
  await chooseConvention("plus_b");
  for (const [recipe, tie] of [
    ["pocket", "positive"],
    ["online", undefined],
    ["radius", "mistake"],
    ["argmax", "first"],
    ["perceptron", "positive"],
  ]) {
    await chooseRecipe(recipe);
    assert.equal(state.run.info.settings.tie, tie, recipe);
  }
  await chooseConvention("plus_b_signed");
  assert.equal(state.run.info.settings.tie, "mistake");
  await undo();
  assert.deepEqual([state.view.convention, state.run.info.settings.tie], ["plus_b", "positive"]);
});

test("no change of model after any recipe is refused, and its shape is known beforehand", async () => {
  for (const recipe of boot.recipes.filter(({ task }) => task === "classification")) {
    for (const { id } of boot.models) {
      await open("and", recipe.id);
      changeSettings({ model: id });
      const { shape, settings } = await state.run.open();
      assert.deepEqual([settings.model, shape.units], [id, shapeOf(segment()).units]);
    }
  }
});

test("layers are added up to the page's limit, and removed again", async () => {
  await open("xor", "perceptron", { initial_weights: [[1, 1]] });
  await edits.addHiddenLayer();
  await runToEnd();
  assert.equal(state.frame.state.misclassified, 0);
  for (let n = 0; n < 7; n++) edits.addHiddenLayer();
  assert.equal(segment().settings.hidden.length, edits.MAX_LAYERS);
  await changeSettings({ hidden_activation: "relu" });
  await edits.setHidden([]);
  assert.equal(weights().length, 1);
});

test("a first hidden layer standardises large inputs, and leaves small ones as they are", async () => {
  await edits.addHiddenLayer();
  assert.equal(state.run.info.settings.standardize, false);
  await undo();
  await addPoint([16, 0], 1);
  await edits.addHiddenLayer();
  assert.equal(state.run.info.settings.standardize, true);
  assert.match(state.notice, /Standardise is now on/);
});

test("a network gets the same settings whether its rule or its data come first, and learns", async () => {
  for (const preset of ["iris", "wine", "digits", "far"]) {
    await open(preset, "perceptron");
    await edits.addHiddenLayer();
    const { settings } = state.run.info;
    await open("xor", "perceptron");
    await edits.addHiddenLayer();
    assert.deepEqual(state.run.info.settings.hidden, [2]);
    await loadPreset({ preset });
    assert.doesNotMatch(state.notice, /replaces/);
    assert.deepEqual(state.run.info.settings, settings);
    await goTo(0, 20 * segment().data.rows);
    assert.ok(state.frame.state.accuracy > 0.8, preset);
    await loadPreset({ preset: "xor" });
    assert.deepEqual(segment().settings, recipeNamed("network").settings);
  }
});

test("features and drawn points are standardised as a network needs, unless the user has chosen", async () => {
  await open("moons", "network");
  await changeSettings({ features: ["x1", "x2^3"] });
  assert.equal(segment().settings.standardize, true);
  await changeSettings({ standardize: false });
  await changeSettings({ features: ["x1^3", "x2^3"] });
  assert.equal(segment().settings.standardize, false);

  await open("moons", "network");
  await edits.clear();
  await addPoint([4, 4], 0);
  await addPoint([3, 4], 1);
  assert.equal(segment().settings.standardize, true);

  await open("digits", "perceptron");
  await edits.addHiddenLayer();
  await changeSettings({ learning_rate: 0.02 });
  await loadPreset({ preset: "moons" });
  const { learning_rate, optimizer, hidden } = segment().settings;
  assert.deepEqual([learning_rate, optimizer, hidden], [0.02, "adam", [4]]);
});

test("a test set outlasts an edit of points, and gives way to a test fraction", async () => {
  await edits.setTestData(await fetchPreset({ preset: "blobs", rows: 30, seed: 1 }));
  await goTo(0, 3);
  await addPoint([4, 4], 1);
  assert.deepEqual([state.run.info.shape.test_rows, state.run.info.shape.training_rows], [30, 21]);
  await changeSettings({ test_fraction: 1 / 3 });
  assert.equal(state.run.info.shape.test_rows, 7);
});

test("Undo takes back a tab's edit and nothing else", async () => {
  await loadPreset({ preset: "and" });
  edits.editTab("hand", 1);
  setTab("hand", 2);
  await goTo(0, 3);
  await undo();
  assert.deepEqual([state.view.tabs.hand, segment().data.rows, totals().step], [undefined, 4, 3]);
  await redo();
  assert.equal(state.view.tabs.hand, 2);
});

test("locked points stay as they are", async () => {
  lockPoints("Not now.");
  await addPoint([4, 4], 1);
  await edits.clear();
  lockPoints(null);
  assert.deepEqual([segment().data.rows, state.notice], [20, "Not now."]);
});

test("a preset that fails is named, and the controls are told to show the data on screen", async () => {
  await settled();
  let isTold = false;
  on(["data"], () => {
    isTold = true;
  });
  network.answer = () => new Response("", { status: 500 });
  await assert.rejects(loadPreset({ preset: "xor" }), /XOR could not be loaded/);
  await settled();
  assert.deepEqual([isTold, segment().data.origin.preset], [true, "blobs"]);
});

test("a refusal is worded in the page's labels, and passes with its cause", async () => {
  for (const [change, refusal] of [
    [{ learning_rate: -1 }, /^Learning rate/],
    [{ test_fraction: 0.999 }, /^Test fraction/],
    [{ momentum: 0.5 }, /^Momentum.*perceptron/],
  ]) {
    await changeSettings(change);
    assert.match(state.run.refusal, refusal);
    await undo();
    assert.deepEqual([state.run.refusal, state.notice], ["", ""]);
  }
});
