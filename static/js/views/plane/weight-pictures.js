/** For image data, each unit's weights as a picture. */

import { byId, fill, h } from "../../base/dom.js";
import { paintPicture } from "../../draw/picture.js";
import { imageSide } from "../../play/points.js";
import { state, stretch } from "../../play/state.js";

const MAX_PICTURES = 12;

/** @returns {() => void} Brings the pictures up to date. */
export function mountWeightPictures() {
  const strip = byId("weight-pictures");
  let listed = "";
  return () => {
    const { data } = stretch();
    strip.hidden = !imageSide(data);
    const weights = state.frame?.state.weights.slice(0, MAX_PICTURES);
    if (strip.hidden || weights?.[0].length !== data.input_names.length) return;
    const names = (weights.length > 1 ? data.classes : data.classes.slice(1))
      .slice(0, MAX_PICTURES)
      .map(String);
    if (JSON.stringify(names) !== listed) {
      const figures = weights.map((_, j) =>
        h("figure", {}, h("canvas", { class: "picture" }), h("figcaption", {}, names[j] ?? "")),
      );
      fill(strip, h("span", {}, "Each unit’s weights"), ...figures);
      listed = JSON.stringify(names);
    }
    for (const [j, canvas] of strip.querySelectorAll("canvas").entries())
      paintPicture(canvas, weights[j], "weights");
  };
}
