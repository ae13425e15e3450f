/**
 * The journey's map.
 *
 * @import { Chapter, JourneyScreen } from "../protocol.js"
 * @import { Page } from "./screens.js"
 */

import { button, make } from "../dom.js";
import { row } from "../sheet.js";
import { say } from "../words.js";
import { panel, quiet } from "./parts.js";

const MOST_STARS = 3;

/** @param {number[]} stars */
const inWords = (stars) =>
  say("journey.stars", {
    stars: stars.reduce((sum, each) => sum + each),
    all: MOST_STARS * stars.length,
  });

/** @param {JourneyScreen} screen @param {Page} page */
export function journey(screen, page) {
  const { game, games, chapters, next } = screen;
  const variants = page.server.queue?.profile?.variants ?? [];
  const choices = games.map((key) => {
    const name = variants.find((each) => each.key === key)?.name ?? key;
    const choice = button(
      name,
      () => page.screens.open(`journey ${key}`),
      key === game ? "gold" : "",
    );
    return Object.assign(choice, { ariaPressed: String(key === game) });
  });
  const onward =
    next &&
    page.commands.button(
      `${say("button.play")}: ${say("journey.stage", { stage: next })}`,
      `journey ${game} next`,
      "primary",
    );
  return [
    make("div", { className: "segments" }, ...choices),
    ...(onward ? [row(onward)] : []),
    quiet(`${inWords(chapters.flatMap(({ stars }) => stars))}\n${say("journey.rule")}`),
    ...chapters.map((each) => chapter(each, screen, page)),
  ];
}

/** @param {Chapter} chapter @param {JourneyScreen} screen @param {Page} page */
function chapter({ name, idea, first, stars }, { game, lastOpen, next }, { commands }) {
  if (first > lastOpen)
    return panel(
      name,
      quiet(say("journey.stage", { stage: `${first}–${first + stars.length - 1}` })),
    );
  const stops = stars.map((earned, index) => {
    const stage = first + index;
    const stop = commands.button(String(stage), `journey ${game} ${stage}`, earned ? "gold" : "");
    stop.disabled ||= stage > lastOpen;
    stop.ariaLabel = say("journey.stage_stars", { stage, stars: earned });
    stop.ariaCurrent = stage === next ? "step" : null;
    stop.dataset.stars = "★".repeat(earned).padEnd(MOST_STARS, "☆");
    return stop;
  });
  return panel(name, quiet(idea), make("div", { className: "path" }, ...stops));
}
