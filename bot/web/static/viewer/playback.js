/**
 * A game that is only played back: a replay, the best line, a puzzle's answer or a winner's daily.
 *
 * @import { Line } from "../line.js"
 * @import { Track } from "./track.js"
 * @import { PlaybackScreen } from "../protocol.js"
 * @import { Caption, Viewer } from "./viewer.js"
 */

import { button, make } from "../dom.js";
import { thumbnail } from "../screens/parts.js";
import { counted, say } from "../words.js";
import { trackOf } from "./track.js";

export class Playback {
  #viewer;
  #value;
  /** The one on the real cards, and any that is beside it. */
  #tracks;

  /** @param {Viewer} viewer @param {PlaybackScreen} value */
  constructor(viewer, value) {
    this.#viewer = viewer;
    this.#value = value;
    this.#tracks = value.tracks.map(trackOf);
  }

  get title() {
    return this.#tracks.length > 1 ? this.#tracks[0].name : this.#value.title;
  }

  begin() {
    this.#viewer.go(this.#tracks[0], 0);
    this.#viewer.playThrough();
  }

  marks() {
    return {};
  }

  /** @returns {Caption} */
  caption() {
    const { track, at, commands } = this.#viewer;
    const [move, other] = [track.steps[at], this.#tracks[1]];
    return {
      text: this.#value.text,
      figure: say("viewer.count", { at, of: track.steps.length }),
      arrows: move ? [{ move, kind: "played" }] : [],
      actions: [
        other && button(say("viewer.swap"), () => this.#swap()),
        ...this.#value.controls.map(({ label, command }) => commands.button(label, command)),
      ],
      more: other ? [beside(other, at)] : [],
    };
  }

  #swap() {
    const [track] = this.#tracks.reverse();
    this.#viewer.go(track, Math.min(this.#viewer.at, track.steps.length));
  }
}

/** The other game after as many moves. @param {Track} track @param {number} at */
function beside({ name, steps, positions }, at) {
  const position = positions[Math.min(at, steps.length)];
  const home = `${position.foundations.flat().length} ${say("picture.cards_home")}`;
  const caption = `${name} · ${counted("move", steps.length)} · ${home}`;
  return make(
    "figure",
    { className: "beside" },
    thumbnail(position),
    make("figcaption", {}, caption),
  );
}

/** @param {Line} line @returns {PlaybackScreen} */
export function replayOf({ game }) {
  const track = { name: game.title, opening: game.opening, steps: game.steps.slice(0, game.moves) };
  const share = {
    label: say("viewer.animation"),
    command: "animation",
    enabled: true,
    primary: false,
  };
  const text = `**${say("button.replay")}** · ${counted("move", game.moves)}`;
  return {
    screen: "playback",
    address: null,
    title: game.title,
    text,
    tracks: [track],
    controls: [share],
  };
}
