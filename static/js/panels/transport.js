/** The buttons and the timeline under the plane. */

import { reset } from "../actions.js";
import { byId, fill, h, setText, throttled } from "../dom.js";
import { number, whole } from "../format.js";
import * as player from "../player.js";
import { isMoving } from "../position.js";
import { on, state } from "../state.js";

// Moving the thumb and the counters at every frame would cost a layout each time.
const UPDATE_MS = 50;

export const togglePlay = () => (state.playing ? player.pause() : player.play());

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

export function mountTransport() {
  const timeline = byId("timeline", HTMLInputElement);
  const speed = byId("speed", HTMLInputElement);
  const play = byId("play");
  const commands = {
    reset,
    back: player.stepBack,
    play: togglePlay,
    step: player.stepForward,
    "next-update": player.nextUpdate,
    "next-epoch": player.nextEpoch,
    "to-end": player.runToEnd,
  };
  for (const [id, command] of Object.entries(commands)) byId(id).addEventListener("click", () => command());
  speed.addEventListener("input", () => player.setSpeed(2 ** speed.valueAsNumber));

  // One request at a time while the thumb is dragged, always for its latest place.
  /** @type {number | null} */
  let wanted = null;
  let seeking = false;
  timeline.addEventListener("input", async () => {
    wanted = timeline.valueAsNumber;
    if (seeking) return;
    seeking = true;
    while (wanted !== null) {
      const position = wanted;
      wanted = null;
      await player.seek(position);
    }
    seeking = false;
  });

  let lastLength = 0;
  let drawnMarkers = "";

  function updateTimeline() {
    const { ends, index, step } = state.timeline;
    const position = sum(ends.slice(0, index)) + step;
    if (index === ends.length) lastLength = Math.max(step, state.run?.end?.step ?? 0);
    const length = sum(ends) + lastLength;
    timeline.max = String(length);
    if (!seeking || !isMoving()) timeline.value = String(position);
    timeline.style.setProperty("--filled", `${length ? (100 * position) / length : 0}%`);
    const places = ends.map((_, n) => sum(ends.slice(0, n + 1)) / length);
    if (places.join() !== drawnMarkers) {
      drawnMarkers = places.join();
      fill(
        byId("markers"),
        ...places.map((place) => h("span", { style: `left: ${100 * place}%`, title: "An edit" })),
      );
    }
    const { epoch = 0, updates = 0 } = state.frame?.state ?? {};
    setText(byId("count-step"), whole(step));
    setText(byId("count-epoch"), whole(epoch));
    setText(byId("count-updates"), whole(updates));
  }

  const update = throttled(UPDATE_MS, () => {
    const { index, step } = state.timeline;
    play.classList.toggle("playing", state.playing);
    setText(byId("play-name"), state.playing ? "Pause" : "Play");
    for (const id of Object.keys(commands)) {
      const isBackward = id === "reset" || id === "back";
      const isSpent = isBackward ? id === "back" && index + step === 0 : id !== "play" && player.isAtEnd();
      // Not `disabled`, which would throw the keyboard's focus away at the end of a run.
      byId(id).classList.toggle("spent", isSpent);
      byId(id, HTMLButtonElement).disabled = !state.run;
    }
    timeline.disabled = !state.run;
    speed.value = String(Math.log2(state.speed));
    setText(byId("speed-value"), `${number(state.speed, 2)}×`);
    updateTimeline();
  });
  on(["data", "run", "frame", "player"], (changed) => update(!state.playing || changed.has("player")));
}
