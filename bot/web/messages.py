"""What a page may send. Anything else is refused whole."""

from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    TypeAdapter,
    model_validator,
)

from bot.service.table.queued import Deal, Deed, GoTo, Keep, MakeMoves
from bot.service.visibility import GameVersion
from bot.service.workers.limits import MAX_COMMAND_LENGTH, MAX_GAME_MOVES
from freecell.cards import DECK
from freecell.errors import FreeCellError
from freecell.moves import PLACES_BY_NAME, Move, Place
from freecell.variants import VARIANTS, AutoPlay, Variant

# A whole game of the greatest length fits.
MOST_BYTES = 384 * 1024
_MOST_ACTIONS = 50
_LONGEST_SECONDS = 30 * 24 * 60 * 60


def _place(name: object) -> Place:
    if not (isinstance(name, str) and name in PLACES_BY_NAME):
        raise ValueError("no such place")
    return PLACES_BY_NAME[name]


_Place = Annotated[Place, PlainValidator(_place)]
_Number = Annotated[int, Field(ge=0, lt=2**53)]
# As text, since JavaScript's numbers cannot hold a Discord id.
_Player = Annotated[str, Field(pattern=r"^[0-9]{1,19}$")]
_Secret = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,100}$")]


class _Message(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)


class _Move(_Message):
    source: _Place
    target: _Place
    count: int = Field(ge=1, le=len(DECK))

    @property
    def move(self) -> Move:
        return Move(self.source, self.target, self.count)


class _Step(_Move):
    automatic: list[_Place] = Field(max_length=len(DECK))


class _OnGame(_Message):
    game: _Number
    version: _Number

    @property
    def state(self) -> GameVersion:
        return GameVersion(self.game, self.version)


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


class _Queued(_Message):
    id: _Number
    seconds: float = Field(ge=0, le=_LONGEST_SECONDS)


class _MakeMoves(_Queued):
    kind: Literal["move"]
    moves: list[_Move] = Field(min_length=1, max_length=len(DECK))

    @property
    def deed(self) -> Deed:
        return MakeMoves([each.move for each in self.moves])


class _GoTo(_Queued):
    kind: Literal["go"]
    to: _Number

    @property
    def deed(self) -> Deed:
        return GoTo(self.to)


class _Deal(_Queued, _OfVariant):
    kind: Literal["deal"]
    deal: _Number
    autoplay: AutoPlay

    @property
    def deed(self) -> Deed:
        return Deal(self.rules, self.deal, self.autoplay)


class _Keep(_Queued, _OnGame):
    kind: Literal["keep"]
    steps: list[_Step] = Field(max_length=MAX_GAME_MOVES)
    undos: int = Field(ge=0, le=1_000_000)

    @property
    def deed(self) -> Deed:
        return Keep(self.state, [(each.move, each.automatic) for each in self.steps], self.undos)


QueuedAction = Annotated[_MakeMoves | _GoTo | _Deal | _Keep, Field(discriminator="kind")]


class Hello(_Message):
    """The first message, and only that."""

    type: Literal["hello"]
    link: _Secret | None = None
    session: _Secret | None = None
    # In Discord's Activity: its instance, and on the first connection the code from `authorize`.
    instance: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,200}$")] | None = None
    code: str | None = Field(None, max_length=500)
    locale: str = Field("en", max_length=40)
    # The shared board, or whose game, the page was showing when it lost its connection.
    shared: _Number | None = None
    watching: _Player | None = None


class Act(_OnGame):
    """The first action follows that game and version, and each other the one before it."""

    type: Literal["act"]
    actions: list[QueuedAction] = Field(min_length=1, max_length=_MOST_ACTIONS)


class Ask(_OnGame):
    """One of the bot's commands. With `post`, its answer goes to the channel."""

    type: Literal["ask"]
    command: str = Field(max_length=MAX_COMMAND_LENGTH)
    typed: bool = False
    post: bool = False
    # Whether `game` and `version` are those of a shared board.
    shared: bool = False


class Ahead(_OfVariant):
    type: Literal["ahead"]


class SignOut(_Message):
    type: Literal["signout"]


class Watch(_Message):
    type: Literal["watch"]
    # None stops watching.
    player: _Player | None


Question = Ask | Ahead | SignOut | Watch
FROM_TABLE: TypeAdapter[Act | Question] = TypeAdapter(
    Annotated[Act | Question, Field(discriminator="type")]
)
