/**
 * A player's badges.
 *
 * @import { Badge, BadgesScreen } from "../protocol.js"
 */

import { make, shape } from "../dom.js";
import { say } from "../words.js";
import { quiet } from "./parts.js";

/** @param {Badge} badge */
export function emblem({ name, emblem }) {
  const layers = emblem.map(([colour, d]) => {
    const layer = shape("path", { d });
    layer.style.fill = `var(--${colour})`;
    return layer;
  });
  return shape(
    "svg",
    { class: "badge", viewBox: "0 0 200 200", role: "img", "aria-label": name },
    ...layers,
  );
}

/** The earned ones first, and then the nearest. @param {BadgesScreen} screen */
export function badges({ badges }) {
  const earned = badges.filter(({ count, goal }) => count >= goal).length;
  const inOrder = [...badges].sort((one, other) => other.count / other.goal - one.count / one.goal);
  const lines = inOrder.map((badge) => {
    const { name, task, count, goal } = badge;
    const towards = count < goal && goal > 1;
    const words = make(
      "span",
      {},
      make("strong", {}, count < goal ? name : `${name} ✓`),
      make("small", {}, towards ? `${task} (${count}/${goal})` : task),
    );
    if (towards) words.append(make("progress", { max: goal, value: count, ariaLabel: name }));
    return make("div", { className: "listed award" }, emblem(badge), words);
  });
  return [quiet(say("badges.count", { earned, all: badges.length })), ...lines];
}
