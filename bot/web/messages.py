"""What a page may send. Anything else is refused whole."""

from datetime import date
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    GetPydanticSchema,
    TypeAdapter,
    model_validator,
)
from pydantic.alias_generators import to_camel

from bot.service.table.lines import (
    Arrival,
    Choose,
    GoTo,
    Line,
    Look,
    MakeMoves,
    QueuedAction,
    Restart,
    Source,
    TimedAction,
)
from bot.service.table.showing import Trial
from bot.service.visibility import Address
from bot.service.workers.limits import MAX_COMMAND_LENGTH, MAX_GAME_MOVES
from data import codec
from freecell.deals import LAST_DEAL
from freecell.errors import FreeCellError
from freecell.goals import Goal
from freecell.moves import PLACES_BY_NAME, Move
from freecell.position import Position, foundation_wants
from freecell.variants import VARIANTS, AutoPlay, Variant

# A whole game of the greatest length fits.
MOST_BYTES = 128 * 1024
_MOST_ACTIONS = 50
# Some hundreds of moves.
_MOST_TRIED_LETTERS = 4000

_Number = Annotated[int, Field(ge=0, lt=2**53)]
_Count = Annotated[int, Field(ge=0, le=1_000_000_000)]
# A time, or a length of time.
_Seconds = Annotated[float, Field(ge=0, lt=1e10)]
_Secret = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,100}$")]
_Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_.-]{1,100}$")]
# Steps as `codec.step_word` has them, each followed by a space.
_SOURCE = "([1-8]|c[1-4])"
_Steps = Annotated[str, Field(pattern=rf"^({_SOURCE}>({_SOURCE}|f)>[1-9][0-9]?(\+{_SOURCE})* )*$")]


def _address(text: str) -> Address:
    if address := Address.read(text):
        return address
    raise ValueError("no such address")


_Address = Annotated[
    Address,
    GetPydanticSchema(lambda _, handler: handler(Annotated[str, AfterValidator(_address)])),
]


class _Message(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, alias_generator=to_camel)


class _OfVariant(_Message):
    variant: str
    cells: int

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant].with_cells(self.cells)

    @model_validator(mode="after")
    def _exists(self) -> Self:
        try:
            _ = self.rules
        except (KeyError, FreeCellError):
            raise ValueError("no such game") from None
        return self


class _Action(_Message):
    seconds: _Seconds
    age: _Seconds | None


class _MakeMoves(_Action):
    kind: Literal["move"]
    steps: Annotated[_Steps, Field(min_length=1)]

    @property
    def action(self) -> QueuedAction:
        return MakeMoves(self.steps.split())


class _GoTo(_Action):
    kind: Literal["go"]
    to: _Count

    @property
    def action(self) -> QueuedAction:
        return GoTo(self.to)


class _Restart(_Action):
    kind: Literal["restart"]
    undos: int = Field(ge=0, le=MAX_GAME_MOVES)

    @property
    def action(self) -> QueuedAction:
        return Restart(self.undos)


class _Plain(_Action):
    kind: Literal["choose", "look"]

    @property
    def action(self) -> QueuedAction:
        return Choose() if self.kind == "choose" else Look()


class _Source(_OfVariant):
    attempt: _Key | None = None
    kind: _Key
    # As `codec.encode_position` has it.
    opening: str = Field(max_length=100)
    deal: int | None = Field(ge=1, le=LAST_DEAL)
    autoplay: AutoPlay
    par: _Count | None
    day: Annotated[date, Field(ge=date(2000, 1, 1))] | None = None
    closes_at: _Seconds | None = None
    dealt_at: _Seconds | None = None
    started_at: _Seconds | None = None
    hints: _Count = 0
    undos: _Count = 0
    tries: _Count = 1
    helped: bool = False
    goal: Goal | None = None

    @cached_property
    def source(self) -> Source:
        facts = self.model_dump(exclude={"variant", "cells", "opening", "day"})
        day = self.day.isoformat() if self.day else None
        return Source(opening=_position(self.opening, self.rules), day=day, **facts)

    @model_validator(mode="after")
    def _has_cards(self) -> Self:
        _ = self.source
        return self


def _position(text: str, variant: Variant) -> Position:
    try:
        position = codec.decode_position(text, variant)
    except KeyError:
        raise ValueError("no such card") from None
    for pile, cards in enumerate(position.foundations):
        for height, card in enumerate(cards):
            wanted = foundation_wants(variant.twin_foundations, pile, height)
            if not (wanted and wanted.matches(card)):
                raise ValueError("a foundation is out of order")
    return position


class Hello(_Message):
    """The first message, and only that."""

    type: Literal["hello"]
    link: _Secret | None = None
    session: _Secret | None = None
    # In Discord's Activity: its instance, and on the first connection the code from `authorize`.
    instance: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,200}$")] | None = None
    code: str | None = Field(None, max_length=500)
    locale: str = Field("en", max_length=40)
    # What the page was showing in place of the player's own game when it lost its connection.
    front: _Address | None = None


class Act(_Message):
    """`Arrival` says what each field is."""

    type: Literal["act"]
    visit: _Secret
    done: _Number
    actions: list[
        Annotated[_MakeMoves | _GoTo | _Restart | _Plain, Field(discriminator="kind")]
    ] = Field(min_length=1, max_length=_MOST_ACTIONS)
    key: _Key
    source: _Source | None
    steps: _Steps
    moves: _Count
    seconds: _Seconds | None
    chosen_at: _Seconds
    after: _Seconds

    @model_validator(mode="after")
    def _is_a_line(self) -> Self:
        if not self.moves <= self.steps.count(" ") <= MAX_GAME_MOVES:
            raise ValueError("no such line")
        return self

    @property
    def arrival(self) -> Arrival:
        actions = [TimedAction(each.action, each.seconds, each.age) for each in self.actions]
        source = self.source.source if self.source else None
        game = self.key, source, Line(self.steps.split(), self.moves)
        return Arrival(
            self.visit, self.done, actions, *game, self.seconds, self.chosen_at, self.after
        )


class Refresh(_Message):
    """It is answered by a state."""

    type: Literal["refresh"]


class Ask(_Message):
    """One of the bot's commands. With `post`, its answer goes to the channel."""

    type: Literal["ask"]
    command: str = Field(max_length=MAX_COMMAND_LENGTH)
    typed: bool = False
    post: bool = False
    on: _Address | None = None


class Play(_Message):
    """A move on a board that the page cannot play by itself."""

    type: Literal["play"]
    on: _Address
    source: str = Field(pattern=f"^{_SOURCE}$")
    target: str = Field(pattern=f"^({_SOURCE}|f)$")
    count: int = Field(ge=1, le=52)

    @property
    def move(self) -> Move:
        return Move(PLACES_BY_NAME[self.source], PLACES_BY_NAME[self.target], self.count)


class Ahead(_OfVariant):
    type: Literal["ahead"]
    level: str = Field(pattern="^(any|easy|medium|hard)$")


class Try(_Message):
    """Moves on the cards of an analysis. `Trial` says what each field is."""

    type: Literal["try"]
    game: _Number
    stamp: _Number
    after: _Count
    moment: Annotated[int, Field(ge=1)] | None
    steps: Annotated[_Steps, Field(max_length=_MOST_TRIED_LETTERS)]
    closely: bool

    @property
    def trial(self) -> Trial:
        moves = tuple(codec.moves_in_word(word)[0] for word in self.steps.split())
        return Trial(self.game, self.stamp, self.after, self.moment, moves, self.closely)


class SignOut(_Message):
    type: Literal["signout"]


class Show(_Message):
    """Put that board in front, or with none the player's own game."""

    type: Literal["show"]
    board: _Address | None


Question = Ask | Play | Try | Ahead | SignOut | Show
FROM_TABLE: TypeAdapter[Act | Refresh | Question] = TypeAdapter(
    Annotated[Act | Refresh | Question, Field(discriminator="type")]
)
