/**
 * Taking over what the page of releases 1.3 to 1.5 kept in `localStorage`.
 *
 * That page knew games by their row numbers, which are their keys now, and did not date its actions.
 *
 * @import { Action, Kept, Pending } from "./kept.js"
 * @import { Line } from "./line.js"
 * @import { Game, Move, Profile, Step } from "./protocol.js"
 * @typedef {{kind: "keep", game: number, steps: Step[], undos: number}} Keep A line that no longer fitted its game.
 * @typedef {{kind: "move", moves: Move[]} | {kind: "go", to: number} | {kind: "deal", game: Game} | Keep} OldDeed
 * @typedef {OldDeed & {id: number, seconds: number}} OldAction
 * @typedef {{game: (Game & {id: number}) | null, queue: OldAction[], profile: Profile | null}} OldKept
 */

import { changeFor, lineAfter, lineOf } from "./line.js";

// The server fills them in.
const NEW_FIELDS = { address: null, actions: [], waysOn: [] };

/** @param {OldKept} old @returns {Kept} */
export function fromReleased({ game, queue, profile }) {
  /** @type {Pending[]} */
  const pending = [];
  const confirmed = game && {
    ...game,
    ...NEW_FIELDS,
    kind: game.kind ?? "casual",
    key: String(game.id),
    seconds: null,
  };
  /** @type {Line<Game> | null} */
  let line = confirmed && lineOf(confirmed);
  /** @type {Pending | null} */
  let open = null;
  /** The name comes from the content, so that taking it over twice stores it once. @param {OldAction} first @param {Game} on */
  const begin = ({ id, seconds }, on) => {
    const visit = `old-${on.key}-${id}-${Math.round(seconds * 1e6)}`;
    pending.push({ visit, done: 0, game: on, actions: [] });
    return pending[pending.length - 1];
  };
  for (const old of queue) {
    if (old.kind === "keep") {
      const { opening } = old.game === confirmed?.id ? confirmed : {};
      const unplayed = { ...confirmed, key: String(old.game), opening, steps: [], moves: 0 };
      begin(old, /** @type {Game} */ (unplayed)).actions = actionsIn(old);
      continue;
    }
    // By this the server dates what follows, and can tell whether a deal is the latest choice.
    if (line && !open) open = begin(old, line.game);
    if (old.kind === "deal") {
      open?.actions.push({ kind: "look", seconds: 0, at: null });
      const { variant, opening, deal } = old.game;
      line = lineOf({
        ...old.game,
        kind: "casual",
        ...NEW_FIELDS,
        key: `${variant}-${opening.cells.length}-${deal}`,
        seconds: 0,
      });
      open = begin(old, line.game);
      open.actions.push({ kind: "choose", seconds: 0, at: null });
    } else if (line && open) {
      const action = { ...changeFor(line, old), seconds: old.seconds, at: null };
      open.actions.push(action);
      line = lineAfter(line, action);
    }
  }
  return { game: line?.game ?? null, pending, previous: null, ahead: [], profile, after: 0 };
}

/** Only the number of its undos is known, so they are all made on its first move. @param {Keep & {seconds: number}} keep @returns {Action[]} */
function actionsIn({ steps, undos, seconds }) {
  /** @type {Action[]} */
  const [first, ...others] = steps.map((step) => ({
    kind: "move",
    steps: [step],
    seconds: seconds / steps.length,
    at: null,
  }));
  /** @type {Action[]} */
  const undoAndRedo = [0, 1].map((to) => ({ kind: "go", to, seconds: 0, at: null }));
  return [first, ...Array.from({ length: undos }, () => undoAndRedo).flat(), ...others];
}
