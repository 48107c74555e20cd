/** A plane that follows the page's view. Its points are drawn again only when they or their look change. */

import { h } from "../base/dom.js";
import { Plane } from "../draw/plane.js";
import { sceneOf } from "../draw/scene.js";
import { palette } from "../draw/theme.js";
import { convention } from "../play/convention.js";
import { state } from "../play/state.js";

/**
 * @import {Bounds, Stretch} from "../base/types.js"
 * @import {Still} from "../draw/plane-still.js"
 * @import {Scene} from "../draw/scene.js"
 */

export class OwnPlane extends Plane {
  #look = "";

  /**
   * @param {string | HTMLElement} frame A description for those who cannot see it, or a frame on the page.
   * @param {HTMLElement} [plot]
   */
  constructor(frame, plot) {
    const isNew = typeof frame === "string";
    super(isNew ? h("div", { class: "plane-frame", role: "img", "aria-label": frame }) : frame, plot);
  }

  get scene() {
    return this.still?.scene ?? null;
  }

  /**
   * @param {Pick<Stretch, "data" | "settings">} stretch
   * @param {(scene: Scene) => Bounds} [boundsOf] Those of the main plane, unless given.
   * @param {Partial<Still>} [manner]
   */
  setPoints(stretch, boundsOf = (scene) => state.view.bounds ?? scene.fit(), manner = {}) {
    const scene = sceneOf(stretch, state.view.axes);
    const testRows = state.run?.testRows;
    const bounds = boundsOf(scene);
    const look = JSON.stringify([bounds, manner, convention().signed, [...(testRows ?? [])], palette().key]);
    if (scene !== this.scene || look !== this.#look) this.setStill({ scene, bounds, testRows, ...manner });
    this.#look = look;
    return scene;
  }
}
