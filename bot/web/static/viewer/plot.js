/**
 * The graph of the moves still needed, which lies under the viewer's slider.
 *
 * @import { AnalysisScreen } from "../protocol.js"
 */

import { make, shape } from "../dom.js";

const HEIGHT = 100;

/** Its units are moves across, and hundredths of its height down. @param {AnalysisScreen} analysis */
export function plot({ needed, moments, lostAfter, track }) {
  const moves = Math.max(track.steps.length, 1);
  const most = needed.reduce((/** @type {number} */ high, each) => Math.max(high, each ?? 0), 1);
  const points = needed.flatMap((figure, made) =>
    figure === null ? [] : [[made, HEIGHT - (figure * (HEIGHT - 8)) / most]],
  );
  const line = points.length ? `M${points.join("L")}` : "";
  /** @param {string} className @param {number} from @param {number} to */
  const band = (className, from, to) =>
    shape("rect", { class: className, x: from, width: to - from, height: HEIGHT });
  const picture = shape(
    "svg",
    { viewBox: `0 0 ${moves} ${HEIGHT}`, preserveAspectRatio: "none" },
    shape("path", { class: "area", d: line && `${line}V${HEIGHT}H0z` }),
    ...moments.map(({ after, last, takenBack }) =>
      band("moment", after, takenBack ? after + 0.3 : last),
    ),
    ...(lostAfter === null ? [] : [band("lost", lostAfter + 1, moves)]),
    shape("path", { class: "line", d: line }),
  );
  const pins = moments.map(({ after, last, takenBack }, index) => {
    const pin = make("b", {}, String(index + 1));
    pin.style.left = `${(100 * (takenBack ? after : (after + last) / 2)) / moves}%`;
    return pin;
  });
  return make("div", { ariaHidden: "true" }, picture, ...pins);
}
