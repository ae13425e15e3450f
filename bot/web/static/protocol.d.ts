// What the server and the page say to each other; bot/web/messages.py and views.py are the other
// side. `Game`, `Action` and `Profile` are also kept in the browser, so they may only gain fields.

import type { AutoPlay, Move, Position } from "./rules.js";

/** A move, and the places from which auto-play then sent a card home. */
export interface Step extends Move {
  automatic: string[];
}

export interface Game {
  /** 0 for a deal that was fetched ahead, until the server has begun it. */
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
}

export type Deed =
  | { kind: "move"; moves: Move[] }
  | { kind: "go"; to: number }
  | { kind: "deal"; game: Game }
  | {
      kind: "keep";
      game: number;
      version: number;
      steps: Step[];
      undos: number;
    };

/** `seconds` is how long the player thought before it. */
export type Action = Deed & { id: number; seconds: number };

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

export interface Saved {
  type: "saved";
  /** The last action that is stored, and the game and version that it left. */
  done: number;
  game: number;
  version: number;
  /** Why the next action was not stored: it can `wait`, or it no longer fits the game. */
  stopped?: { wait: boolean; text: string };
  state?: State;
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
  Welcome | Saved | Answer | { type: "state"; state: State } | { type: "refused"; code: string };
