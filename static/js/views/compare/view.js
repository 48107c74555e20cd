/** Compare: the page's run on the left and a second one on the right, on the same data and one timeline. */

import { byId, h, setText } from "../../base/dom.js";
import { loadStyles } from "../../base/styles.js";
import { isAtEnd } from "../../play/player.js";
import { complain, state, stretch } from "../../play/state.js";
import { excuses } from "../not-applicable.js";
import { describeAlignment } from "./alignment.js";
import { leftSummary, rightForm, rightStretch } from "./choice.js";
import { Clock } from "./clock.js";
import { Follower } from "./follower.js";
import { Side } from "./side.js";
import { Track } from "./track.js";

await loadStyles("views/compare");

function excuse() {
  const why = "Without points there is nothing to compare. Add some on the plane.";
  if (!state.run) return { why, preset: "blobs", offer: "Load two blobs" };
  return state.run.refusal ? { why: state.run.refusal } : null;
}

/**
 * @param {HTMLElement} panel
 * @returns {import("../tabs.js").TabView}
 */
export function mount(panel) {
  /** @type {Follower | null} */
  let follower = null;
  let followerKey = "";
  /** @type {import("../../base/types.js").Frame | null} */
  let leftFrame = null;
  /** After "Run to the end", which here means the end of both. */
  let wantsEnd = false;

  const summary = leftSummary();
  const form = rightForm();
  const [left, right] = [new Side("left", summary.element), new Side("right", form.element)];
  const clock = new Clock(() => !panel.hidden, draw);
  const track = new Track(clock);
  const note = h("p", { class: "note" });
  const playOn = h("button", {
    type: "button",
    onclick: () => (clock.isPlayingOn ? clock.stop() : clock.playOn()),
  });
  panel.append(
    h("div", { class: "compare" }, left.element, right.element),
    h("div", { class: "compare-note" }, note, playOn),
    track.element,
  );
  const applies = excuses(panel);

  byId("to-end").addEventListener("click", () => {
    wantsEnd = !panel.hidden;
  });
  addEventListener("pagehide", dismiss);

  function dismiss() {
    follower?.run.dispose();
    follower = null;
  }

  function currentFollower() {
    const part = rightStretch();
    const key = JSON.stringify([part.settings, part.carried]);
    if (follower?.run.stretch.data === part.data && key === followerKey) return follower;
    dismiss();
    followerKey = key;
    follower = new Follower(part, () => {
      if (!panel.hidden) writeSettings();
      draw();
    });
    return follower;
  }

  function writeSettings() {
    if (state.run?.info) summary.update(state.run.info.settings);
    if (follower) form.update(follower.run.info?.settings ?? follower.run.stretch.settings);
  }

  function draw() {
    const { run, frame } = state;
    if (panel.hidden || !follower || !run?.info || follower.run.stretch.data !== stretch().data) return;
    if (wantsEnd && isAtEnd() && follower.run.end) {
      wantsEnd = false;
      clock.hurry().catch(complain);
    }
    follower.follow(clock.position, () => clock.coming());
    left.show(run, frame, state.frameSeconds);
    right.show(follower.run, follower.frame, clock.seconds);
    track.show([run, follower.run]);
    const { info } = follower.run;
    const alone = "The left run has stopped; the right one goes further.";
    setText(note, clock.canPlayOn ? alone : info ? describeAlignment(run.info, info) : "");
    playOn.hidden = !clock.canPlayOn;
    setText(playOn, clock.isPlayingOn ? "Hold the right run" : "Go on with the right run");
  }

  return {
    update(changed) {
      if (!applies(excuse())) return dismiss();
      if (!state.run?.info || !state.frame) return;
      const isOtherwise =
        !follower ||
        !leftFrame ||
        ["data", "run", "view"].some((topic) => changed.has(/** @type {any} */ (topic)));
      clock.followLeft(currentFollower(), state.frame !== leftFrame);
      leftFrame = state.frame;
      if (isOtherwise) writeSettings();
      wantsEnd &&= state.playing || isAtEnd();
      draw();
    },
  };
}
