/**
 * A race at the table: the countdown, the rivals' progress, and the standings.
 *
 * @import { Play } from "./play.js"
 * @import { Lobby, Racer, RaceStanding } from "./protocol.js"
 */

import { byId, make, setText } from "./dom.js";
import { DECK } from "./rules.js";
import { duration } from "./screens/parts.js";
import { counted, say } from "./words.js";

const COUNTDOWN_SECONDS = 3;
const TICK_MS = 50;
const MOST_BARS = 3;

/** To the same moment at every table, so whoever comes late waits less. @param {RaceStanding} race @param {Play} play @param {() => void} go */
export function countDown({ age }, play, go) {
  const start = performance.now() + (COUNTDOWN_SECONDS - age) * 1000;
  const key = play.line?.game.key;
  function tick() {
    const left = play.line?.game.key === key ? Math.max(start - performance.now(), 0) : 0;
    play.heldBack = left > 0;
    setText(byId("countdown"), left ? String(Math.ceil(left / 1000)) : "");
    if (left) setTimeout(tick, TICK_MS);
    else if (play.line?.game.key === key) go();
  }
  tick();
}

/** @param {Racer} racer */
const progressOf = ({ home, resigned, place }) =>
  place === 1 ? "🏆" : resigned ? "🏳️" : `${home}/${DECK.length}`;

/** Of those who lead. @param {RaceStanding} race */
export function rivalsBars({ racers }) {
  const rivals = racers.filter(({ you }) => !you).slice(0, MOST_BARS);
  const bars = rivals.map((racer) =>
    make(
      "label",
      {},
      make("span", {}, racer.name),
      make("b", {}, ` · ${progressOf(racer)}`),
      make("progress", { max: DECK.length, value: racer.home }),
    ),
  );
  return make("div", { className: "rivals" }, ...bars);
}

/** @param {RaceStanding} race */
export function raceStandings({ racers }) {
  const lines = racers.map((racer) => {
    const { name, you, place, seconds, moves, resigned } = racer;
    const unfinished = resigned ? say("picture.resigned") : progressOf(racer);
    const result =
      seconds === null ? unfinished : `${duration(seconds)} · ${counted("move", moves)}`;
    return make(
      "tr",
      { className: you ? "you" : "" },
      make("td", {}, place === 1 ? "🏆" : String(place ?? "–")),
      make("th", { scope: "row" }, name),
      make("td", {}, result),
    );
  });
  return make("table", { className: "standings" }, make("tbody", {}, ...lines));
}

/** What a player can do about a race, the likeliest first. @param {Lobby} race */
export function raceOffers({ id, joined, started, racers }) {
  const waiting = joined ? [...(racers.length > 1 ? ["start"] : []), "leave"] : ["join"];
  return (started ? (joined ? ["board"] : []) : waiting).map((action) => ({
    label: `button.race_${action}`,
    command: `race ${action} ${id}`,
    style: action === "leave" ? "" : "primary",
  }));
}

/** @param {Lobby} race */
export const raceInWords = ({ started, game, racers }) =>
  say(started ? "activity.racing" : "activity.lobby", { game, names: racers.join(", ") });
