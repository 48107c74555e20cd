/** A further view's own plane, on which the points are drawn again only when they or their look change. */

import { h } from "../base/dom.js";
import { Plane } from "../draw/plane.js";
import { Scene } from "../draw/scene.js";
import { palette } from "../draw/theme.js";
import { state } from "../play/state.js";

/** @import {Bounds, Stretch} from "../base/types.js" */

export class OwnPlane extends Plane {
  /** @type {Scene | null} */
  scene = null;
  #sceneKey = "";
  #look = "";

  /** @param {string} description For those who cannot see it. */
  constructor(description) {
    super(h("div", { class: "plane-frame", role: "img", "aria-label": description }));
  }

  /**
   * @param {Stretch} stretch
   * @param {(scene: Scene) => Bounds} [boundsOf] Those of the main plane, unless given.
   */
  setPoints({ data, settings }, boundsOf = (scene) => state.view.bounds ?? scene.fit()) {
    const { axes, notation } = state.view;
    const key = JSON.stringify([settings.features, settings.model, axes]);
    if (this.scene?.data !== data || key !== this.#sceneKey) {
      this.scene = new Scene(data, settings, axes);
      this.#sceneKey = key;
      this.#look = "";
    }
    const { scene } = this;
    const testRows = state.run?.testRows;
    const look = JSON.stringify([state.view.bounds, notation, [...(testRows ?? [])], palette().name]);
    if (look !== this.#look) this.setStill({ scene, bounds: boundsOf(scene), notation, testRows });
    this.#look = look;
    return scene;
  }
}
