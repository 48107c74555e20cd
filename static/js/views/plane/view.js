/** The main view: the points of the segment on screen, and the boundary of the frame. */

import { byId } from "../../base/dom.js";
import { scatterOf } from "../../draw/scatter.js";
import { imageSide } from "../../play/points.js";
import { holdBounds, segment, setView, state } from "../../play/state.js";
import { optionalPart } from "../optional-part.js";
import { OwnPlane } from "../own-plane.js";
import { mountCaption } from "./caption.js";
import { marksOnScreen, weightsBeforeUpdate, weightsOnScreen } from "./marks.js";
import { mountOptions } from "./options.js";
import { followPointer } from "./pointer.js";
import { mountToolbar } from "./toolbar.js";

/**
 * @import {Painter} from "../../draw/painter.js"
 * @import {SlicedNetwork} from "../../draw/network.js"
 * @import {Bounds} from "../../base/types.js"
 * @import {Topic} from "../../play/state.js"
 * @import {RegressionSurface} from "./surface.js"
 */

export const plane = new OwnPlane(byId("plane-frame"), byId("plane"));
/** @type {RegressionSurface | null} Made when a regression on several inputs first needs it. */
let surface = null;
export const surfaceAngles = () => surface?.camera.angles.goal;

/** @type {Topic[]} */
const STILL_TOPICS = ["data", "run", "view", "tool"];

/** @returns {import("../tabs.js").TabView} */
export function mount() {
  const updateToolbar = mountToolbar();
  const updateOptions = mountOptions();
  const updateCaption = mountCaption(plane);
  /** @type {{place: number, paint: () => void} | null} */
  let drag = null;
  /** @type {() => typeof import("./highlight.js") | null} */
  const highlights = optionalPart("plane/highlight.js", drawFrame);
  /** @type {() => typeof import("./surface.js") | null} */
  const surfaces = optionalPart("plane/surface.js", drawFrame);
  /** @type {() => typeof import("./weight-pictures.js") | null} */
  const pictures = optionalPart("plane/weight-pictures.js", drawFrame);
  /** @type {() => typeof import("./tried.js") | null} */
  const tried = optionalPart("plane/tried.js", drawFrame);

  const currentScatter = () => scatterOf(segment(), state.view.axes);

  function drawPoints() {
    byId("first-points")?.remove();
    const scatter = currentScatter();
    plane.frame.hidden = scatter.isSurface;
    byId("surface").hidden = !scatter.isSurface;
    if (scatter.isSurface) return;
    // The bounds stay put while points are edited, so that the plane never jumps under the pointer.
    holdBounds(state.view.bounds ?? scatter.fit());
    plane.setPoints(segment(), undefined, { lifted: drag?.place, pannable: state.tool === "pan" });
  }

  function drawFrame() {
    const scatter = currentScatter();
    const marks = marksOnScreen();
    const highlighter = state.highlight && highlights();
    const solid = scatter.isSurface && surfaces();
    /** @type {(painter: Painter, network: SlicedNetwork | null) => void} */
    const extra = (painter, network) => {
      if (network) highlighter?.paintHighlight(painter, scatter, network);
      if (state.view.tried) tried()?.paintTried(painter, scatter);
      drag?.paint();
    };
    const before = () => weightsBeforeUpdate(state.run, state.frame);
    if (!scatter.isSurface) plane.show(weightsOnScreen(), { ...marks, extra }, state.frameSeconds, before);
    else if (solid) {
      surface ??= new solid.RegressionSurface(byId("surface"));
      surface.show(scatter, weightsOnScreen(), marks);
    }
    plane.frame.dataset.pointed = (highlighter && state.highlight?.part) ?? "";
    updateCaption(scatter, marks);
    byId("weight-pictures").hidden = !imageSide(scatter.data);
    if (imageSide(scatter.data)) pictures()?.showWeightPictures();
  }

  plane.onResize = drawFrame;
  plane.onPan = (x, y) => setView({ bounds: { .../** @type {Bounds} */ (state.view.bounds), x, y } });
  followPointer(plane, (dragged) => {
    const isOther = dragged?.place !== drag?.place;
    drag = dragged;
    if (isOther) drawPoints();
    drawFrame();
  });

  return {
    update(changed) {
      if (STILL_TOPICS.some((topic) => changed.has(topic))) {
        updateToolbar();
        updateOptions(currentScatter());
        drawPoints();
      }
      drawFrame();
    },
  };
}
