"""A board: where its cards are, how they lie, and the policy on what a player may do with them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from bot.service.boards import advice
from bot.service.boards.actions import Need, NotNowError, Offer, Phase, Verb
from bot.service.boards.advice import Advice
from bot.service.errors import RefusedError, StaleError
from bot.service.player import Player
from bot.service.visibility import OWN, Address
from data.records import Status
from freecell.finishing import can_finish, steps_home
from freecell.game import Game, Step
from freecell.moves import Move
from freecell.phrases import Phrase, play_phrases
from freecell.position import Position
from freecell.rules import is_stuck
from freecell.solver import Verdict
from freecell.variants import AutoPlay

Facts_co = TypeVar("Facts_co", covariant=True)

_NEED_PLAY = frozenset({Verb.MOVE, Verb.HINT, Verb.CHECK, Verb.RESCUE, Verb.RESIGN})


@dataclass(frozen=True)
class Cards:
    step: Step
    autoplay: AutoPlay
    status: Status
    moves: int
    # How many moves have been made and not played over, so as far as redo goes.
    recorded: int
    par: int | None = None
    # How many moves are allowed.
    limit: int | None = None
    hint: Move | None = None
    verdict: Verdict | None = None
    # The position in which `step` was made, where the board has that at hand.
    before: Position | None = None

    @property
    def position(self) -> Position:
        return self.step.position

    @property
    def playing(self) -> bool:
        return self.status is Status.PLAYING

    @property
    def out_of_moves(self) -> bool:
        return self.playing and self.moves == self.limit

    @cached_property
    def phase(self) -> Phase:
        if not self.playing:
            return Phase(self.status.value)
        if self.out_of_moves or is_stuck(self.position):
            return Phase.STUCK
        return Phase.LOST if self.verdict is Verdict.LOST else Phase.PLAYING

    def allow(self, offer: Offer) -> bool:
        if self.phase not in offer.phases:
            return False
        if offer.need is Need.FINISHABLE:
            return can_finish(self.position, self.autoplay)
        if offer.need is Need.UNDONE:
            return self.recorded > self.moves
        return offer.need is None or self.moves > 0


@dataclass(frozen=True)
class BoardView(Generic[Facts_co]):
    """All that a front shows of a board. `facts` is what only its kind's captions read."""

    kind: str
    address: Address
    # 0 if anyone who sees it may act on it.
    owner: int
    # Whether it is for the owner's eyes alone.
    private: bool
    cards: Cards
    facts: Facts_co
    # Both hold however the cards lie: each offer says in which states it applies.
    actions: Sequence[Offer]
    ways_on: Sequence[Offer]
    # By command, the key of what to say before it is run by a tap.
    warnings: Mapping[str, str] = field(default_factory=dict)
    why_no_move: RefusedError | None = None
    # That of its one message, for a board without an owner.
    language: str | None = None

    @property
    def is_own_game(self) -> bool:
        return self.address.store == OWN

    @cached_property
    def allowed(self) -> dict[str, Offer]:
        """The actions that may be taken now, by name."""
        return {offer.name: offer for offer in self.actions if self.cards.allow(offer)}

    @property
    def next_steps(self) -> list[Offer]:
        """The ways on from the present ending, the likeliest first."""
        return [offer for offer in self.ways_on if self.cards.allow(offer)]


AnyView = BoardView[Any]


class Board(ABC):
    """A subclass is a kind of play. `acting` moves, undoes and advises on any of them."""

    kind: ClassVar[str]
    # The most moves that one undo takes back, if that is limited.
    most_undone: ClassVar[int | None] = None
    player: Player

    @classmethod
    @abstractmethod
    async def find(cls, player: Player, address: Address) -> "Board":
        """The board as it is now, if the player may see it. Otherwise it is refused."""

    @classmethod
    def meaning(cls, player: Player, command: str) -> str | None:
        """The command that one given to this board stands for; None if it is not for this one."""
        return command

    @property
    @abstractmethod
    def address(self) -> Address: ...

    @property
    @abstractmethod
    def cards(self) -> Cards: ...

    @abstractmethod
    async def view(self, verdict: Verdict | None = None, *, with_menu: bool = False) -> AnyView:
        """`verdict` is one that has just been found. `with_menu` looks up what only menus offer."""

    @abstractmethod
    def why_not(self, verb: Verb) -> RefusedError | None:
        """Why the player may not do it here. Both the list of actions and refusals follow this."""

    def require(self, verb: Verb) -> None:
        if refusal := self.why_not(verb):
            raise refusal
        status = self.cards.status
        if verb in _NEED_PLAY and status is not Status.PLAYING:
            raise RefusedError(f"game_{status}")
        if verb in {Verb.UNDO, Verb.REDO} and status is Status.RESIGNED:
            raise RefusedError("game_resigned")

    def permitted(self, offers: Iterable[Offer]) -> list[Offer]:
        judged = ((offer, offer.verb and self.why_not(offer.verb)) for offer in offers)
        return [
            replace(offer, held=refusal) if refusal else offer
            for offer, refusal in judged
            if refusal is None or isinstance(refusal, NotNowError)
        ]

    def outdated(self) -> Exception:
        """For an action that was meant for an earlier state of this board."""
        return StaleError()

    @property
    def is_played_here(self) -> bool:
        """Whether a bare move in this channel is likely to be meant for it."""
        return False

    async def note_shown_in_chat(self) -> None:  # noqa: B027
        """A failure here must be no refusal, since the action is saved by now."""

    def steps_for(self, phrases: Sequence[Phrase]) -> Sequence[Step]:
        return play_phrases(self.cards.position, phrases, self.cards.autoplay)

    def steps_home(self) -> Sequence[Step]:
        """The fewest moves home that win, or else every card that fits."""
        return steps_home(self.cards.position, self.cards.autoplay)

    async def advise(self, *, short: bool) -> Advice:
        cards = self.cards
        return await advice.by_solver(
            self.player, cards.position, cards.autoplay, self.history, short=short
        )

    async def rescue_to(self, number: int) -> None:
        await self.note_verdict(Verdict.LOST)
        await self.go_to(number)

    # A kind of board has those of the rest that the verbs which it allows call for.

    async def history(self) -> Game:
        """From the start to the present step."""
        raise NotImplementedError

    async def add_steps(self, steps: Sequence[Step]) -> None:
        """In place of whatever could have been redone."""
        raise NotImplementedError

    async def go_to(self, number: int) -> None:
        """Undo or redo to a recorded step."""
        raise NotImplementedError

    async def note_hint(self, line: Sequence[Move]) -> None:
        raise NotImplementedError

    async def note_verdict(self, verdict: Verdict) -> None:
        raise NotImplementedError

    async def restart(self) -> None:
        await self.go_to(0)

    async def resign(self) -> None:
        raise NotImplementedError
