// Generated from bot/web/protocol.py and messages.py by tests.page.protocol_types.py.

/**
 * Which cards go to the foundations by themselves after a move.
 */
export type AutoPlay = "off" | "safe" | "eager";
export type Phase = "playing" | "lost" | "stuck" | "won" | "resigned";
export type Need = "moved" | "undone" | "finishable";
export type Goal = "aces" | "column";
/**
 * `LOST` is proved by a complete search; a spent budget is `UNKNOWN`.
 */
export type Verdict = "winnable" | "lost" | "unknown";
export type Span = "day" | "week" | "month" | "all";

export interface Protocol {
  fromServer: Welcome | Saved | Unsaved | Answer | NewState | NewFront | Refused;
  fromPage: Hello | Act | Refresh | Ask | Play | Try | Ahead | SignOut | Show;
}
/**
 * `session` is set when a link was just exchanged for it.
 *
 * `linkRefused` says that the link was of no use, in a browser that was signed in already.
 */
export interface Welcome {
  type: "welcome";
  release: string;
  player: string;
  name: string;
  session: string | null;
  linkRefused: boolean;
}
/**
 * All of the last message's actions are stored, the last as made at `madeAt`.
 *
 * Where they went into the current game and changed nothing else, its `address` replaces `state`.
 */
export interface Saved {
  type: "saved";
  madeAt: number;
  address?: string;
  state?: State;
}
/**
 * Back leads from `game` to `back`. `front` is another board, which is shown in its place.
 *
 * `screenWanted` is the address that a launch from chat asked for, and when.
 */
export interface State {
  game: Game | null;
  back: Game | null;
  front: Board | null;
  company?: Company;
  /**
   * @minItems 2
   * @maxItems 2
   */
  screenWanted?: [string, number];
  profile?: Profile;
}
/**
 * One of the player's own.
 *
 * `seconds` is its clock, and null where the page cannot know it. `chosenAt` is when the player
 * last chose or played a game, by the server's clock. `everWon` is of any game of its attempt.
 */
export interface Game {
  address: string | null;
  key: string;
  kind: string;
  title: string;
  autoplay: AutoPlay;
  opening: Position;
  steps: Step[];
  moves: number;
  par: number | null;
  actions: Offer[];
  waysOn: Offer[];
  earlier?: number;
  limit?: number | null;
  goal?: Goal | null;
  progress?: string;
  resigned?: boolean;
  done?: boolean;
  hint?: Move | null;
  verdict?: Verdict | null;
  notes?: string[];
  highlights?: string[];
  introduction?: string;
  warnings?: {
    [k: string]: string;
  };
  whyNoMove?: string | null;
  race?: RaceStanding;
  wonIn?: number | null;
  toPaste?: string;
  variant: string;
  deal: number | null;
  seconds: number | null;
  nextDeal: Terms;
  attempt: Attempt;
  contest?: boolean;
  chosenAt?: number;
  undos?: number;
  tries?: number;
  everWon?: boolean;
}
/**
 * A card is its rank and suit, as `TH`.
 */
export interface Position {
  rules: Rules;
  columns: string[][];
  cells: (string | null)[];
  foundations: string[][];
}
export interface Rules {
  twinFoundations: boolean;
  buildsInSuit: boolean;
  kingsOnly: boolean;
}
/**
 * A move, and the places from which auto-play then sent a card home.
 */
export interface Step {
  source: string;
  target: string;
  count: number;
  automatic: string[];
}
/**
 * A control, which applies in those phases of the cards, and not for `wait` seconds.
 */
export interface Offer {
  name: string;
  label: string;
  command: string;
  phases: Phase[];
  need: Need | null;
  minor: boolean;
  wait?: number;
}
export interface Move {
  source: string;
  target: string;
  count: number;
}
/**
 * `age` is the seconds since its start.
 */
export interface RaceStanding {
  racers: Racer[];
  age: number;
}
/**
 * `home` counts their cards there, and `seconds` is their time once they have finished.
 */
export interface Racer {
  name: string;
  you: boolean;
  home: number;
  moves: number;
  resigned: boolean;
  place: number | null;
  seconds: number | null;
}
export interface Terms {
  variant: string;
  cells: number;
  autoplay: string;
  level: string;
}
/**
 * What the server needs to store a game anew. The page only sends it back.
 */
export interface Attempt {
  key: string;
  day?: string | null;
  closesAt?: number | null;
  dealtAt?: number;
  startedAt?: number | null;
  goal?: Goal | null;
  hints?: number;
  helped?: boolean;
}
/**
 * Cards in front of the player. The browser keeps their own game, so this may only gain fields.
 *
 * `steps` go from `opening` as far as redo goes, and the first `moves` of them are made. A board
 * on which the page cannot play by itself has only its last step, after `earlier` others.
 * A puzzle with a `goal` is won by that.
 * `address` is null until the server has the game, and `key` is the same in all its states.
 * `notes`, `introduction` and `whyNoMove` are in chat's markup. `warnings` are by command.
 */
export interface Board {
  address: string | null;
  key: string;
  kind: string;
  title: string;
  autoplay: AutoPlay;
  opening: Position;
  steps: Step[];
  moves: number;
  par: number | null;
  actions: Offer[];
  waysOn: Offer[];
  earlier?: number;
  limit?: number | null;
  goal?: Goal | null;
  progress?: string;
  resigned?: boolean;
  done?: boolean;
  hint?: Move | null;
  verdict?: Verdict | null;
  notes?: string[];
  highlights?: string[];
  introduction?: string;
  warnings?: {
    [k: string]: string;
  };
  whyNoMove?: string | null;
}
/**
 * Who is in the same instance of Discord's Activity, and what is open in their channel.
 */
export interface Company {
  people: Person[];
  race: Lobby | null;
  sharedBoard: number | null;
}
/**
 * `board` is the address at which their game can be watched.
 */
export interface Person {
  id: string;
  name: string;
  you: boolean;
  board: string | null;
  watchesYou: boolean;
}
/**
 * Once the race has started, `standings` has a line of markup for each racer.
 */
export interface Lobby {
  id: number;
  game: string;
  racers: string[];
  joined: boolean;
  started: boolean;
  standings: string[];
}
export interface Profile {
  name: string;
  language: string;
  colours: {
    [k: string]: string;
  };
  felts?: {
    [k: string]: string;
  };
  settings: Setting[];
  variants: Variant[];
  commands: string[];
  inServer: boolean;
  canPost: boolean;
}
/**
 * `values` holds each value with its label.
 */
export interface Setting {
  name: string;
  label: string;
  about?: string;
  value: string;
  values: [string, string][];
}
/**
 * `levels` are those that can be dealt, by each number of cells that can.
 */
export interface Variant {
  key: string;
  name: string;
  levels: {
    [k: string]: string[];
  };
}
/**
 * Not all of them are. They can `wait` and be sent again, or can never be stored.
 */
export interface Unsaved {
  type: "unsaved";
  wait: boolean;
  text?: string;
  state?: State | null;
}
/**
 * With `onBoard` it is about the cards on the table, and needs no sheet of its own.
 *
 * If it is `shareable` it is made for others to see, and if `postable` the channel can have it.
 */
export interface Answer {
  type: "answer";
  ok: boolean;
  text: string;
  onBoard?: boolean;
  hint?: Move | null;
  screen?:
    | TodayScreen
    | GamesScreen
    | StatsScreen
    | BadgesScreen
    | JourneyScreen
    | LeaderboardScreen
    | AnalysisScreen
    | PlaybackScreen;
  picture?: Picture;
  controls?: Control[][];
  shareable?: boolean;
  postable?: boolean;
  ahead?: Game;
  tried?: Tried;
}
/**
 * `daily` is a variant's key.
 */
export interface TodayScreen {
  screen: "today";
  today: string;
  closesAt: number;
  newcomer: boolean;
  daily: string;
  dailyWon: boolean;
  days: {
    [k: string]: string;
  };
  streak: number;
  standings: Standing[];
  puzzleSolved: boolean;
  challenges: OpenChallenge[];
  race: Lobby | null;
  hasSharedBoard: boolean;
  events: ListedEvent[];
}
export interface Standing {
  id: string;
  rank: number | null;
  name: string;
  you: boolean;
  helped: boolean;
  wins: number;
  points: number;
  moves: number;
  undos: number;
  seconds: number;
}
/**
 * `rival` is None until someone has taken it up.
 */
export interface OpenChallenge {
  id: number;
  game: string;
  rival: string | null;
  closesAt: number;
  done: boolean;
  mayDecline: boolean;
}
/**
 * `at` is when it begins, and after that when it closes. `wayIn` is a command of `event`.
 */
export interface ListedEvent {
  id: number;
  name: string;
  rules: string;
  stage: string;
  at: number;
  wayIn: string | null;
}
export interface GamesScreen {
  screen: "games";
  page: number;
  hasMore: boolean;
  games: ListedGame[];
}
export interface ListedGame {
  id: number;
  title: string;
  state: string;
  playedAt: number;
  current: boolean;
  position: Position | null;
}
export interface StatsScreen {
  screen: "stats";
  name: string;
  records: GameRecord[];
  today: string;
  days: {
    [k: string]: string;
  };
  dailyStreak: number;
  honours: string[];
  earned: Badge[];
  badgesInAll: number;
}
/**
 * `skill` is its figure after each of the latest deals, and `levels` a line of text.
 */
export interface GameRecord {
  game: string;
  played: number;
  won: number;
  streak: number;
  bestStreak: number;
  fewestMoves: Best | null;
  fastest: Best | null;
  skill: number[] | null;
  levels: string;
  meanMoves: number | null;
  meanSeconds: number | null;
}
export interface Best {
  deal: number | null;
  moves: number;
  seconds: number;
}
/**
 * `emblem` has each layer's colour and path.
 */
export interface Badge {
  name: string;
  task: string;
  count: number;
  goal: number;
  emblem: [string, string][];
}
export interface BadgesScreen {
  screen: "badges";
  badges: Badge[];
}
/**
 * `game` and `games` are variants' keys.
 */
export interface JourneyScreen {
  screen: "journey";
  game: string;
  games: string[];
  chapters: Chapter[];
  lastOpen: number;
  next: number | null;
}
/**
 * Its stages are numbered on from `first`.
 */
export interface Chapter {
  name: string;
  idea: string;
  first: number;
  stars: number[];
}
export interface LeaderboardScreen {
  screen: "leaderboard";
  game: string | null;
  span: Span;
  day: string;
  today: string;
  page: number;
  pages: number;
  standings: Standing[];
}
/**
 * Until it is `finished`, asking for `address` again gives more of it.
 *
 * `needed`, `costs` and `better` are by the number of moves made, the last two of the next move.
 * `page` is the moment to start at, from 1. Whole lines are `secret` while a daily is open.
 */
export interface AnalysisScreen {
  screen: "analysis";
  address: string;
  game: number;
  stamp: number;
  autoplay: AutoPlay;
  track: Track;
  finished: boolean;
  summary: string[];
  needed: (number | null)[];
  lostAfter: number | null;
  costs: {
    [k: string]: number;
  };
  better: {
    [k: string]: Move;
  };
  moments: Moment[];
  shortcuts: Shortcut[];
  page: number;
  secret: boolean;
}
/**
 * Moves to step through.
 */
export interface Track {
  name: string;
  opening: Position;
  steps: Step[];
}
/**
 * `better` is the start of the better line, and `practice` a command.
 *
 * One that was `takenBack` is no part of the game as it stands, and `after` is where it left that.
 */
export interface Moment {
  after: number;
  last: number;
  takenBack: boolean;
  heading: string;
  lesson: string;
  played: Track;
  better: Track;
  needed: number;
  practice: string;
}
export interface Shortcut {
  after: number;
  last: number;
  text: string;
  way: Track;
}
/**
 * A second track is shown beside the first. It has no `address` if asking would be help.
 */
export interface PlaybackScreen {
  screen: "playback";
  address: string | null;
  title: string;
  text: string;
  tracks: Track[];
  controls: Control[];
}
export interface Control {
  label: string;
  command: string;
  enabled: boolean;
  primary: boolean;
}
/**
 * `data` is in base 64.
 */
export interface Picture {
  name: string;
  alt: string;
  data: string;
}
/**
 * `steps` win from there in `needed` moves. Where lines are secret, they are only the first.
 */
export interface Tried {
  verdict: Verdict;
  needed: number | null;
  steps: Move[];
}
export interface NewState {
  type: "state";
  state: State;
}
/**
 * Only the board in front has changed.
 */
export interface NewFront {
  type: "front";
  front: Board;
}
/**
 * The socket is closed after it.
 */
export interface Refused {
  type: "refused";
  code: string;
}
/**
 * The first message, and only that.
 */
export interface Hello {
  type: "hello";
  link?: string | null;
  session?: string | null;
  instance?: string | null;
  code?: string | null;
  locale?: string;
  front?: string | null;
}
/**
 * `Arrival` says what each field is.
 */
export interface Act {
  type: "act";
  visit: string;
  done: number;
  /**
   * @minItems 1
   * @maxItems 50
   */
  actions: [_MakeMoves | _GoTo | _Restart | _Plain, ...(_MakeMoves | _GoTo | _Restart | _Plain)[]];
  key: string;
  source: _Source | null;
  steps: string;
  moves: number;
  seconds: number | null;
  chosenAt: number;
  after: number;
}
export interface _MakeMoves {
  seconds: number;
  age: number | null;
  kind: "move";
  steps: string;
}
export interface _GoTo {
  seconds: number;
  age: number | null;
  kind: "go";
  to: number;
}
export interface _Restart {
  seconds: number;
  age: number | null;
  kind: "restart";
  undos: number;
}
export interface _Plain {
  seconds: number;
  age: number | null;
  kind: "choose" | "look";
}
export interface _Source {
  variant: string;
  cells: number;
  attempt?: string | null;
  kind: string;
  opening: string;
  deal: number | null;
  autoplay: AutoPlay;
  par: number | null;
  day?: string | null;
  closesAt?: number | null;
  dealtAt?: number | null;
  startedAt?: number | null;
  hints?: number;
  undos?: number;
  tries?: number;
  helped?: boolean;
  goal?: Goal | null;
}
/**
 * It is answered by a state.
 */
export interface Refresh {
  type: "refresh";
}
/**
 * One of the bot's commands. With `post`, its answer goes to the channel.
 */
export interface Ask {
  type: "ask";
  command: string;
  typed?: boolean;
  post?: boolean;
  on?: string | null;
}
/**
 * A move on a board that the page cannot play by itself.
 */
export interface Play {
  type: "play";
  on: string;
  source: string;
  target: string;
  count: number;
}
/**
 * Moves on the cards of an analysis. `Trial` says what each field is.
 */
export interface Try {
  type: "try";
  game: number;
  stamp: number;
  after: number;
  moment: number | null;
  steps: string;
  closely: boolean;
}
export interface Ahead {
  variant: string;
  cells: number;
  type: "ahead";
  level: string;
}
export interface SignOut {
  type: "signout";
}
/**
 * Put that board in front, or with none the player's own game.
 */
export interface Show {
  type: "show";
  board: string | null;
}
