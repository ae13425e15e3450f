// What the server and the page say to each other; bot/web/messages.py and views.py are the other
// side. `Kept` and all in it is also kept in the browser, so it may only gain fields.

import type { AutoPlay, Move, Position } from "./rules.js";

/** A move, and the places from which auto-play then sent a card home. */
export interface Step extends Move {
  automatic: string[];
}

export interface Game {
  /** 0 for a game that was begun here, until the server has it. */
  id: number;
  version: number;
  title: string;
  variant: string;
  deal: number | null;
  autoplay: AutoPlay;
  /** The cards before the first move. */
  opening: Position;
  /** As far as redo goes. The first `moves` of them are made. */
  steps: Step[];
  moves: number;
  par: number | null;
  resigned?: boolean;
  kind?: string;
  contest?: boolean;
  open?: boolean;
  coached?: boolean;
  helpCostsRank?: boolean;
  hidesResult?: boolean;
  hasWayBack?: boolean;
  /** Lines in chat's markup: a contest's standing, or how the game ended. */
  notes?: string[];
  highlights?: string[];
  verdict?: string | null;
  dailyWaits?: boolean;
  /** On a shared board, whose `kind` is "shared". */
  hint?: Move | null;
  /** The rest are only in the player's own game. Unlike `id`, no restore gives the key to another. */
  key?: string;
  /** The game's clock; null where the page cannot know it. */
  seconds?: number | null;
  /** When the player last chose or played a game, by the server's clock, as far as the page knows. */
  chosenAt?: number;
  undos?: number;
  tries?: number;
  /** Whether any game of its attempt has been won. */
  everWon?: boolean;
  nextDeal?: Terms;
  /** What the server needs to store the game anew. The page only sends it back. */
  attempt?: { key: string };
}

export interface Terms {
  variant: string;
  cells: number;
  autoplay: AutoPlay;
  level: string;
}

/** What the player does with the cards. */
export type Deed = { kind: "move"; moves: Move[] } | { kind: "go"; to: number };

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

export interface Setting {
  name: string;
  label: string;
  value: string;
  /** Each value with its label. */
  values: [string, string][];
}

export interface Variant {
  key: string;
  name: string;
  /** The levels that can be dealt, by number of cells. */
  levels: Record<string, string[]>;
}

export interface Profile {
  name: string;
  language: string;
  colours: Record<string, string>;
  settings: Setting[];
  variants: Variant[];
  commands: string[];
  canPost: boolean;
}

export interface Person {
  id: string;
  name: string;
  you: boolean;
  watchable: boolean;
}

export interface Lobby {
  id: number;
  game: string;
  racers: string[];
  joined: boolean;
  started: boolean;
  /** Once it has started: a line of markup for each racer. */
  standings: string[];
}

/** Who is in the same instance of Discord's Activity, and what is open in their channel. */
export interface Company {
  people: Person[];
  race: Lobby | null;
  sharedBoard: number | null;
}

export interface State {
  game: Game | null;
  /** The game that Back leads to. */
  back: Game | null;
  /** What is shown in front of it: the shared board, or another's game, of `kind` "watched". */
  together?: Game | null;
  company?: Company;
  profile?: Profile;
}

export interface Control {
  label: string;
  command: string;
  enabled: boolean;
  primary?: boolean;
  /** More about one choice of a list. */
  detail?: string;
}

export interface Answer {
  type: "answer";
  ok: boolean;
  text: string;
  /** Whether it is about the cards on the table, and needs no sheet of its own. */
  onBoard?: boolean;
  hint?: Move | null;
  picture?: { name: string; alt: string; data: string } | null;
  controls?: Control[][];
  /** Whether it is made for others to see. */
  shareable?: boolean;
  /** The deal that was asked for ahead. */
  ahead?: Game;
}

/** All of the last message's actions are stored. */
export interface Saved {
  type: "saved";
  /** When the last of them was made, by the server's clock. */
  madeAt: number;
  /** In place of `state`, where they went into the current game and changed nothing else. */
  version?: number;
  state?: State;
}

/** Not all of them are. They can `wait` and be sent again, or can never be stored. */
export interface Unsaved {
  type: "unsaved";
  wait: boolean;
  text?: string;
  state?: State | null;
}

export interface Welcome {
  type: "welcome";
  release: string;
  player: string;
  /** Set when a link was just exchanged for it. */
  session: string | null;
  /** Whether the link was of no use, in a browser that was signed in already. */
  linkRefused: boolean;
}

export type FromServer =
  | Welcome
  | Saved
  | Unsaved
  | Answer
  | { type: "state"; state: State }
  | { type: "refused"; code: string };
