"""What a page is sent. With `messages`, this is the one declaration of the page's protocol.

static/protocol.d.ts is generated from both, docstrings included.
"""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from bot.service.boards.actions import Need, Phase
from bot.service.daily.leaderboards import Span
from freecell.goals import Goal
from freecell.solver import Verdict
from freecell.variants import AutoPlay


class Rules(TypedDict):
    twinFoundations: bool
    buildsInSuit: bool
    kingsOnly: bool


class Position(TypedDict):
    """A card is its rank and suit, as `TH`."""

    rules: Rules
    columns: list[list[str]]
    cells: list[str | None]
    foundations: list[list[str]]


class Move(TypedDict):
    source: str
    target: str
    count: int


class Step(Move):
    """A move, and the places from which auto-play then sent a card home."""

    automatic: list[str]


class Offer(TypedDict):
    """A control, which applies in those phases of the cards, and not for `wait` seconds."""

    name: str
    label: str
    command: str
    phases: list[Phase]
    need: Need | None
    minor: bool
    wait: NotRequired[int]


class Terms(TypedDict):
    variant: str
    cells: int
    autoplay: str
    level: str


class Attempt(TypedDict):
    """What the server needs to store a game anew. The page only sends it back."""

    key: str
    day: NotRequired[str | None]
    closesAt: NotRequired[float | None]
    dealtAt: NotRequired[float]
    startedAt: NotRequired[float | None]
    goal: NotRequired[Goal | None]
    hints: NotRequired[int]
    helped: NotRequired[bool]


class Racer(TypedDict):
    """`home` counts their cards there, and `seconds` is their time once they have finished."""

    name: str
    you: bool
    home: int
    moves: int
    resigned: bool
    place: int | None
    seconds: float | None


class RaceStanding(TypedDict):
    """`age` is the seconds since its start."""

    racers: list[Racer]
    age: float


class Board(TypedDict):
    """Cards in front of the player. The browser keeps their own game, so this may only gain fields.

    `steps` go from `opening` as far as redo goes, and the first `moves` of them are made. A board
    on which the page cannot play by itself has only its last step, after `earlier` others.
    A puzzle with a `goal` is won by that.
    `address` is null until the server has the game, and `key` is the same in all its states.
    `notes`, `introduction` and `whyNoMove` are in chat's markup. `warnings` are by command.
    """

    address: str | None
    key: str
    kind: str
    title: str
    autoplay: AutoPlay
    opening: Position
    steps: list[Step]
    moves: int
    par: int | None
    actions: list[Offer]
    waysOn: list[Offer]
    earlier: NotRequired[int]
    limit: NotRequired[int | None]
    goal: NotRequired[Goal | None]
    progress: NotRequired[str]
    resigned: NotRequired[bool]
    done: NotRequired[bool]
    hint: NotRequired[Move | None]
    verdict: NotRequired[Verdict | None]
    notes: NotRequired[list[str]]
    highlights: NotRequired[list[str]]
    introduction: NotRequired[str]
    warnings: NotRequired[dict[str, str]]
    whyNoMove: NotRequired[str | None]


class Outcome(TypedDict, total=False):
    """`wonIn` is a win's time, and `toPaste` a line about it for friends."""

    race: RaceStanding
    wonIn: float | None
    toPaste: str


class Game(Board, Outcome):
    """One of the player's own.

    `seconds` is its clock, and null where the page cannot know it. `chosenAt` is when the player
    last chose or played a game, by the server's clock. `everWon` is of any game of its attempt.
    """

    variant: str
    deal: int | None
    seconds: float | None
    nextDeal: Terms
    attempt: Attempt
    contest: NotRequired[bool]
    chosenAt: NotRequired[float]
    undos: NotRequired[int]
    tries: NotRequired[int]
    everWon: NotRequired[bool]


class Setting(TypedDict):
    """`values` holds each value with its label."""

    name: str
    label: str
    about: NotRequired[str]
    value: str
    values: list[tuple[str, str]]


class Variant(TypedDict):
    """`levels` are those that can be dealt, by each number of cells that can."""

    key: str
    name: str
    levels: dict[str, list[str]]


class Profile(TypedDict):
    name: str
    language: str
    colours: dict[str, str]
    felts: NotRequired[dict[str, str]]
    settings: list[Setting]
    variants: list[Variant]
    commands: list[str]
    inServer: bool
    canPost: bool


class Person(TypedDict):
    """`board` is the address at which their game can be watched."""

    id: str
    name: str
    you: bool
    board: str | None
    watchesYou: bool


class Lobby(TypedDict):
    """Once the race has started, `standings` has a line of markup for each racer."""

    id: int
    game: str
    racers: list[str]
    joined: bool
    started: bool
    standings: list[str]


class Company(TypedDict):
    """Who is in the same instance of Discord's Activity, and what is open in their channel."""

    people: list[Person]
    race: Lobby | None
    sharedBoard: int | None


class State(TypedDict):
    """Back leads from `game` to `back`. `front` is another board, which is shown in its place.

    `screenWanted` is the address that a launch from chat asked for, and when.
    """

    game: Game | None
    back: Game | None
    front: Board | None
    company: NotRequired[Company]
    screenWanted: NotRequired[tuple[str, float]]
    profile: NotRequired[Profile]


class ListedGame(TypedDict):
    id: int
    title: str
    state: str
    playedAt: float
    current: bool
    position: Position | None


class GamesScreen(TypedDict):
    screen: Literal["games"]
    page: int
    hasMore: bool
    games: list[ListedGame]


class Best(TypedDict):
    deal: int | None
    moves: int
    seconds: float


class GameRecord(TypedDict):
    """`skill` is its figure after each of the latest deals, and `levels` a line of text."""

    game: str
    played: int
    won: int
    streak: int
    bestStreak: int
    fewestMoves: Best | None
    fastest: Best | None
    skill: list[int] | None
    levels: str
    meanMoves: float | None
    meanSeconds: float | None


class Badge(TypedDict):
    """`emblem` has each layer's colour and path."""

    name: str
    task: str
    count: int
    goal: int
    emblem: list[tuple[str, str]]


class BadgesScreen(TypedDict):
    screen: Literal["badges"]
    badges: list[Badge]


class Chapter(TypedDict):
    """Its stages are numbered on from `first`."""

    name: str
    idea: str
    first: int
    stars: list[int]


class JourneyScreen(TypedDict):
    """`game` and `games` are variants' keys."""

    screen: Literal["journey"]
    game: str
    games: list[str]
    chapters: list[Chapter]
    lastOpen: int
    next: int | None


class StatsScreen(TypedDict):
    screen: Literal["stats"]
    name: str
    records: list[GameRecord]
    today: str
    days: dict[str, str]
    dailyStreak: int
    honours: list[str]
    earned: list[Badge]
    badgesInAll: int


class Standing(TypedDict):
    id: str
    rank: int | None
    name: str
    you: bool
    helped: bool
    wins: int
    points: int
    moves: int
    undos: int
    seconds: float


class LeaderboardScreen(TypedDict):
    screen: Literal["leaderboard"]
    game: str | None
    span: Span
    day: str
    today: str
    page: int
    pages: int
    standings: list[Standing]


class Track(TypedDict):
    """Moves to step through."""

    name: str
    opening: Position
    steps: list[Step]


class Moment(TypedDict):
    """`better` is the start of the better line, and `practice` a command.

    One that was `takenBack` is no part of the game as it stands, and `after` is where it left that.
    """

    after: int
    last: int
    takenBack: bool
    heading: str
    lesson: str
    played: Track
    better: Track
    needed: int
    practice: str


class Shortcut(TypedDict):
    after: int
    last: int
    text: str
    way: Track


class AnalysisScreen(TypedDict):
    """Until it is `finished`, asking for `address` again gives more of it.

    `needed`, `costs` and `better` are by the number of moves made, the last two of the next move.
    `page` is the moment to start at, from 1. Whole lines are `secret` while a daily is open.
    """

    screen: Literal["analysis"]
    address: str
    game: int
    stamp: int
    autoplay: AutoPlay
    track: Track
    finished: bool
    summary: list[str]
    needed: list[int | None]
    lostAfter: int | None
    costs: dict[str, int]
    better: dict[str, Move]
    moments: list[Moment]
    shortcuts: list[Shortcut]
    page: int
    secret: bool


class Control(TypedDict):
    label: str
    command: str
    enabled: bool
    primary: bool


class PlaybackScreen(TypedDict):
    """A second track is shown beside the first. It has no `address` if asking would be help."""

    screen: Literal["playback"]
    address: str | None
    title: str
    text: str
    tracks: list[Track]
    controls: list[Control]


class Tried(TypedDict):
    """`steps` win from there in `needed` moves. Where lines are secret, they are only the first."""

    verdict: Verdict
    needed: int | None
    steps: list[Move]


class OpenChallenge(TypedDict):
    """`rival` is None until someone has taken it up."""

    id: int
    game: str
    rival: str | None
    closesAt: float
    done: bool
    mayDecline: bool


class ListedEvent(TypedDict):
    """`at` is when it begins, and after that when it closes. `wayIn` is a command of `event`."""

    id: int
    name: str
    rules: str
    stage: str
    at: float
    wayIn: str | None


class TodayScreen(TypedDict):
    """`daily` is a variant's key."""

    screen: Literal["today"]
    today: str
    closesAt: float
    newcomer: bool
    daily: str
    dailyWon: bool
    days: dict[str, str]
    streak: int
    standings: list[Standing]
    puzzleSolved: bool
    challenges: list[OpenChallenge]
    race: Lobby | None
    hasSharedBoard: bool
    events: list[ListedEvent]


Screen = (
    TodayScreen
    | GamesScreen
    | StatsScreen
    | BadgesScreen
    | JourneyScreen
    | LeaderboardScreen
    | AnalysisScreen
    | PlaybackScreen
)


class Picture(TypedDict):
    """`data` is in base 64."""

    name: str
    alt: str
    data: str


class Answer(TypedDict):
    """With `onBoard` it is about the cards on the table, and needs no sheet of its own.

    If it is `shareable` it is made for others to see, and if `postable` the channel can have it.
    """

    type: Literal["answer"]
    ok: bool
    text: str
    onBoard: NotRequired[bool]
    hint: NotRequired[Move | None]
    screen: NotRequired[Screen]
    picture: NotRequired[Picture]
    controls: NotRequired[list[list[Control]]]
    shareable: NotRequired[bool]
    postable: NotRequired[bool]
    ahead: NotRequired[Game]
    tried: NotRequired[Tried]


class Saved(TypedDict):
    """All of the last message's actions are stored, the last as made at `madeAt`.

    Where they went into the current game and changed nothing else, its `address` replaces `state`.
    """

    type: Literal["saved"]
    madeAt: float
    address: NotRequired[str]
    state: NotRequired[State]


class Unsaved(TypedDict):
    """Not all of them are. They can `wait` and be sent again, or can never be stored."""

    type: Literal["unsaved"]
    wait: bool
    text: NotRequired[str]
    state: NotRequired[State | None]


class Welcome(TypedDict):
    """`session` is set when a link was just exchanged for it.

    `linkRefused` says that the link was of no use, in a browser that was signed in already.
    """

    type: Literal["welcome"]
    release: str
    player: str
    name: str
    session: str | None
    linkRefused: bool


class NewState(TypedDict):
    type: Literal["state"]
    state: State


class NewFront(TypedDict):
    """Only the board in front has changed."""

    type: Literal["front"]
    front: Board


class Refused(TypedDict):
    """The socket is closed after it."""

    type: Literal["refused"]
    code: str


FromServer = Welcome | Saved | Unsaved | Answer | NewState | NewFront | Refused
