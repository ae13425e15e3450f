/**
 * What the browser keeps between visits. Later releases must go on reading all of it.
 *
 * @import { Action, Game, Profile } from "./protocol.js"
 * @typedef {object} Kept One player's, so that another's sign-in cannot lose or take their moves.
 * @property {Game | null} game As the server last confirmed it.
 * @property {Action[]} queue What was done since, in order.
 * @property {number} nextId
 * @property {Game[]} ahead Deals to play without a connection.
 * @property {Profile | null} profile
 */

// Two bots can share an origin under different paths.
const PREFIX = `freecell-table-1 ${location.pathname}`;
const SIGN_IN = `${PREFIX} sign-in`;
const TAB = `${PREFIX} tab`;

const store = usableStorage();

/** A browser may deny it to a frame such as Discord's. Then all is kept until the page closes. */
function usableStorage() {
  try {
    return localStorage;
  } catch {
    /** @type {Map<string, string>} */
    const kept = new Map();
    const [getItem, setItem] = [kept.get.bind(kept), kept.set.bind(kept)];
    return { getItem, setItem, removeItem: kept.delete.bind(kept) };
  }
}

/** @param {string} key */
const read = (key) => JSON.parse(store.getItem(key) ?? "null");

/** @returns {{player: string, session: string} | null} */
export const loadSignIn = () => read(SIGN_IN);

/** @param {{player: string, session: string} | null} signIn */
export const storeSignIn = (signIn) => store.setItem(SIGN_IN, JSON.stringify(signIn));

/** @param {string} player @returns {Kept} */
export const loadKept = (player) =>
  read(`${PREFIX} player ${player}`) ?? {
    game: null,
    queue: [],
    nextId: 1,
    ahead: [],
    profile: null,
  };

/** @param {string} player @param {Kept} kept */
export const storeKept = (player, kept) =>
  store.setItem(`${PREFIX} player ${player}`, JSON.stringify(kept));

/** @param {string} player */
export const dropKept = (player) => store.removeItem(`${PREFIX} player ${player}`);

/**
 * Two tabs would overwrite each other's queue, so only the newest may play.
 * @param {() => void} onReplaced
 */
export function claimForThisTab(onReplaced) {
  store.setItem(TAB, String(Math.random()));
  addEventListener("storage", ({ key }) => key === TAB && onReplaced());
}
