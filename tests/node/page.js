/** What play/ needs of a page: the catalogue, a network that a test can watch and stall, and a clock. */

import { beforeEach } from "node:test";
import { setImmediate as nextTask } from "node:timers/promises";
import { boot, recipeNamed } from "../../static/js/base/boot.js";
import { useTransport } from "../../static/js/client/api.js";
import { editPoints } from "../../static/js/play/edits.js";
import { fetchPreset } from "../../static/js/play/loading.js";
import { pause, play } from "../../static/js/play/player.js";
import { withPoint } from "../../static/js/play/points.js";
import { isMoving, SETTLE_MS } from "../../static/js/play/position.js";
import { showOpening, showScenario } from "../../static/js/play/scenario.js";
import { DEFAULT_VIEW, notify, segment, setView, state } from "../../static/js/play/state.js";
import { forgetHistory, timelineOf } from "../../static/js/play/timeline.js";

const server = process.env.SERVER_URL;
const html = await (await fetch(server)).text();
Object.assign(boot, JSON.parse(/id="boot"[^>]*>(.*?)<\/script>/s.exec(html)[1]));

/** `sent` lists the requests. `stall` is awaited before each; `answer` may reply in the server's place. */
export const network = { sent: [], stall: null, answer: null };
let inFlight = 0;

useTransport(async (url, init) => {
  network.sent.push({ path: url.replace("/api/v1", ""), body: init.body && JSON.parse(init.body) });
  await network.stall;
  inFlight++;
  try {
    const response = network.answer?.(url) ?? (await fetch(server + url, init));
    return new Response(await response.text(), response);
  } finally {
    inFlight--;
  }
});

/** @returns {() => void} Lets the requests through. */
export function stall() {
  let release;
  network.stall = new Promise((resolve) => {
    release = resolve;
  });
  return release;
}

export async function settled() {
  do await nextTask();
  while (inFlight || isMoving());
  await nextTask();
}

// The tests edit faster than anyone, so each edit would wait for a further one. Those in one task still merge.
const realTimeout = setTimeout;
globalThis.setTimeout = (then, ms, ...rest) => realTimeout(then, ms === SETTLE_MS ? 0 : ms, ...rest);

let wanted = [];
let now = performance.now();
globalThis.requestAnimationFrame = (tick) => wanted.push(tick);

/** Animates at 60 frames a second, on a network that takes no time. @returns The seconds that passed. */
export async function animate(isDone = () => !state.playing, mostSeconds = 60) {
  let frames = 0;
  for (; !isDone() && frames < 60 * mostSeconds; frames++) {
    now += 1000 / 60;
    const ticks = wanted;
    wanted = [];
    for (const tick of ticks) tick(now);
    await settled();
  }
  return frames / 60;
}

export function playUntil(isDone, mostSeconds) {
  play();
  return animate(isDone, mostSeconds);
}

export const setUp = (data, recipe, settings, step = 0) =>
  showScenario(
    { timeline: timelineOf({ data, recipe, settings, carried: null }, step) },
    { isTrusted: true },
  );

export async function open(preset, recipe, settings = {}) {
  await setUp(await fetchPreset({ preset }), recipe, { ...recipeNamed(recipe).settings, ...settings });
}

export const addPoint = (input, label) =>
  editPoints(withPoint(segment().data, segment().data.rows, input, label));

/** Every layer's weights and biases on screen. */
export const weights = () =>
  [...state.frame.state.hidden, state.frame.state].map((layer) => [layer.weights, layer.bias]);

beforeEach(async () => {
  Object.assign(network, { stall: null, answer: null });
  pause();
  setView(DEFAULT_VIEW);
  await showOpening();
  forgetHistory();
  notify("");
  network.sent = [];
});
