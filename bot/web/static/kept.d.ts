// What the page makes and keeps by itself. `Kept` and all in it is stored in the browser, so it may
// only gain fields.

import type { Game, Move, Profile, Step } from "./protocol.js";

/** What the player does with the cards. */
export type Intent = { kind: "move"; moves: Move[] } | { kind: "go"; to: number };

/** bot/service/table/lines.py says what each means. */
export type Change =
  | { kind: "move"; steps: Step[] }
  | { kind: "go"; to: number }
  | { kind: "restart"; undos: number }
  | { kind: "choose" }
  | { kind: "look" };

/** `seconds` is the time at the cards before it, and `at` when it was made by the device's clock. */
export type Action = Change & { seconds: number; at: number | null };

/** Actions on one game, as it stood before them. They follow the first `done` of their visit. */
export interface Pending {
  visit: string;
  done: number;
  game: Game;
  actions: Action[];
}

/** What the browser keeps of one player. */
export interface Kept {
  /** As the page last showed it. */
  game: Game | null;
  /** In the order in which they were made. */
  pending: Pending[];
  /** The game that Back leads to from that one. */
  previous: Game | null;
  /** Deals to play without a connection. */
  ahead: Game[];
  profile: Profile | null;
  /** The last `madeAt` that the server gave. */
  after: number;
}
