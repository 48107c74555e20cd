/** The main view: the points of the stretch on screen, and the boundary of the frame. */

import { byId } from "../../base/dom.js";
import { Plane } from "../../draw/plane.js";
import { Scene } from "../../draw/scene.js";
import { palette } from "../../draw/theme.js";
import { isRegression } from "../../play/points.js";
import { setView, state, stretch } from "../../play/state.js";
import { mountCaption } from "./caption.js";
import { marksOnScreen } from "./marks.js";
import { followPointer } from "./pointer.js";
import { mountSurface } from "./surface.js";
import { mountToolbar } from "./toolbar.js";
import { mountWeightPictures } from "./weight-pictures.js";

/**
 * @import {Marks} from "../../draw/plane-paint.js"
 * @import {Still} from "../../draw/plane-plot.js"
 * @import {Bounds} from "../../base/types.js"
 */

export const plane = new Plane(byId("plane-frame"), byId("plane"));

/** @returns {import("../tabs.js").TabView} */
export function mount() {
  const updateToolbar = mountToolbar();
  const updatePictures = mountWeightPictures();
  const updateSurface = mountSurface();
  const updateCaption = mountCaption(plane);
  /** @type {Scene | null} */
  let scene = null;
  let sceneKey = "";
  let stillKey = "";
  /** @type {{place: number, extra: Marks["extra"]} | null} */
  let drag = null;

  const isSurface = () => isRegression(stretch().data) && stretch().data.input_names.length > 1;

  function drawPoints() {
    const { data, settings } = stretch();
    const { axes, notation } = state.view;
    const key = JSON.stringify([settings.features, settings.model, axes]);
    const isNewScene = !scene || scene.data !== data || key !== sceneKey;
    if (!scene || isNewScene) scene = new Scene(data, settings, axes);
    sceneKey = key;
    byId("plane-frame").hidden = isSurface();
    if (isSurface()) return;
    // The bounds stay put while points are edited, so that the plane never jumps under the pointer.
    const bounds = state.view.bounds ?? scene.fit();
    state.view = { ...state.view, bounds };
    /** @type {Still} */
    const still = {
      scene,
      bounds,
      notation,
      testRows: state.run?.testRows,
      lifted: drag?.place,
      pannable: state.tool === "pan",
    };
    const look = JSON.stringify([
      bounds,
      notation,
      [...(still.testRows ?? [])],
      still.lifted,
      still.pannable,
      palette().name,
    ]);
    if (isNewScene || look !== stillKey || !plane.still) plane.setStill(still);
    stillKey = look;
  }

  function drawFrame() {
    if (!scene) return;
    const discriminants = state.frame?.state.discriminants ?? stretch().carried ?? [];
    const shown = { ...marksOnScreen(), extra: drag?.extra };
    if (!isSurface()) plane.show(discriminants, shown, state.frameSeconds);
    updateSurface(isSurface() ? scene : null);
    updateCaption(scene, isSurface() ? null : shown);
  }

  plane.onDrawn = drawFrame;
  plane.onPan = (x, y) => setView({ bounds: { .../** @type {Bounds} */ (state.view.bounds), x, y } });
  followPointer(plane, (dragged) => {
    const isOther = dragged?.place !== drag?.place;
    drag = dragged;
    if (isOther) drawPoints();
    drawFrame();
  });

  return {
    update(changed) {
      if (["data", "run", "view", "tool"].some((topic) => changed.has(/** @type {any} */ (topic)))) {
        drawPoints();
        updateToolbar();
      }
      drawFrame();
      updatePictures();
    },
  };
}
