"""The player who is asking, as a session has loaded them for one action."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from bot.service.caller import Caller
from bot.service.days import day_of
from bot.service.errors import RefusedError
from bot.service.resources import Resources
from bot.service.visibility import VisibleGame, visible
from bot.settings import PRIVATE, Preferences
from data import games, players, receipts
from data.engines import Database, Transaction
from data.errors import StoreError, UnreadableSaveError
from data.receipts import Receipt
from data.records import Save
from data.servers import Server
from freecell.game import Game
from freecell.position import Position
from freecell.solver import Solution
from freecell.variants import FREECELL, VARIANTS, AutoPlay, Variant

T = TypeVar("T")

# In a server this large, Discord opens only a verified application's Activity.
_MEMBERS_NEEDING_VERIFICATION = 25


@dataclass(frozen=True, slots=True)
class Queued:
    """An action that waited in a browser, which may send it twice."""

    sign_in: int
    receipt: Receipt
    # The count in the visit's receipt before this action.
    replacing: int
    # The game's clock, as the page had it.
    seconds: float

    @property
    def made_at(self) -> float:
        return self.receipt.made_at


@dataclass(slots=True)
class Player:
    """Outside the service, look at the game through `game` and `current_game` only."""

    resources: Resources
    caller: Caller
    # Call it once nothing more will be written, so that slow work does not hold up the next move.
    end_turn: Callable[[], None] = lambda: None
    stored: players.Stored = field(default_factory=players.Stored)
    preferences: Preferences = field(default_factory=Preferences)
    # The current game, kept up to date by whatever changes it.
    saved: Save | UnreadableSaveError | None = None
    # Set while an action from a browser's queue is carried out.
    queued: Queued | None = None

    async def load(self) -> None:
        async with self.database.read() as tx:
            self.stored = await players.load(tx, self.id, self.caller.server, self.caller.channel)
        self.preferences, self.saved = Preferences(self.stored.preferences), self.stored.save

    async def reload(self, current: Save | None = None) -> None:
        """After a commit that changed the current game. A failed load does not undo that."""
        with suppress(StoreError):
            await self.load()
        self.saved = current or self.saved

    @property
    def id(self) -> int:
        return self.caller.id

    @property
    def database(self) -> Database:
        return self.resources.database

    @property
    def now(self) -> float:
        return self.resources.clock()

    @property
    def made_at(self) -> float | None:
        """When the action was made, if it comes from a browser's queue."""
        return self.queued.made_at if self.queued else None

    @property
    def has_table(self) -> bool:
        return self.resources.table_address is not None

    @property
    def can_launch(self) -> bool:
        """Whether Discord would open the Activity. If it refuses, no other answer can follow."""
        team, members = self.resources.activity_team, self.caller.members_here
        small = members is not None and members < _MEMBERS_NEEDING_VERIFICATION
        admitted = team is None or (self.id in team and small)
        return self.resources.has_activity and self.caller.may_use_activities and admitted

    @property
    def today(self) -> str:
        return day_of(self.now)

    @property
    def rules(self) -> Variant:
        """Those of the current game, with its number of cells."""
        return self.saved.variant if isinstance(self.saved, Save) else FREECELL

    @property
    def own_rules(self) -> Variant:
        """As `rules`, but with all the cells where a stage, puzzle or event has fewer."""
        origin = self.saved.origin if isinstance(self.saved, Save) else None
        return self.variant if origin and (origin.stage or origin.goal) else self.rules

    @property
    def variant(self) -> Variant:
        """The game that is meant when a command names none."""
        return VARIANTS[self.rules.key]

    @property
    def current_game(self) -> VisibleGame | None:
        return self.see(self.saved) if isinstance(self.saved, Save) else None

    def game(self) -> VisibleGame:
        return self.see(self.save())

    def see(self, save: Save) -> VisibleGame:
        if save.owner != self.id:
            raise RefusedError("not_yours")
        return visible(save, self.now, always_private=self.preferences[PRIVATE])

    def save(self) -> Save:
        if isinstance(self.saved, UnreadableSaveError):
            raise self.saved
        if self.saved is None:
            raise RefusedError("no_game")
        return self.saved

    def server(self) -> Server:
        if self.stored.server is None:
            raise RefusedError("servers_only")
        return self.stored.server

    def autoplay_for(self, variant: Variant) -> AutoPlay:
        return AutoPlay(self.preferences.autoplay.get(variant.key, variant.default_autoplay))

    def charge(self, cost: int = 1) -> None:
        """Spend some of the player's allowance of costly commands."""
        if not self.caller.in_terminal:
            self.resources.costly.spend(self.id, cost)

    def charge_storage(self, moves: int) -> None:
        if not self.caller.in_terminal:
            self.resources.stored_moves.spend(self.id, moves)

    async def note_queued(self, tx: Transaction, changed: Save, before: Save) -> None:
        """Call it in the write that moves cards, so that a queued action is stored only once."""
        if queued := self.queued:
            await receipts.store(tx, queued.sign_in, queued.receipt, queued.replacing)
            is_current = isinstance(self.saved, Save) and self.saved.id == before.id
            # Chat has shown the cards since the action was made, and so without it.
            if is_current and changed.clock.shown_at is not None:
                await players.set_unseen(tx, self.id, unseen=True)

    async def solve(self, position: Position, mode: AutoPlay, *, short: bool = False) -> Solution:
        return await self.resources.solver_pool.solve(self.id, position, mode, short=short)

    async def run_slow(self, job: Callable[[], T]) -> T:
        return await self.resources.slow_jobs.run(self.id, job)

    async def animate(self, drawing: Callable[[], bytes]) -> bytes:
        """`drawing` must pickle."""
        if self.resources.animator is None:
            return await self.run_slow(drawing)
        async with self.resources.slow_jobs.turns.take(self.id):
            animation = await self.resources.animator(drawing)
        if animation is None:
            raise RefusedError("busy")
        return animation

    async def start_of(self, save: Save) -> Position:
        async with self.database.read() as tx:
            return await games.start(tx, save)

    async def history(self, save: Save) -> Game:
        """The game from its start to the present step, without what was undone."""
        async with self.database.read() as tx:
            start, steps = await games.start(tx, save), await games.stored_steps(tx, save)
        return await self.run_slow(partial(games.decode_history, save, start, steps))

    async def prefer(self, changes: Mapping[str, object]) -> None:
        async with self.database.write() as tx:
            chosen = await change_preferences(tx, self.id, changes)
        self.preferences = chosen


async def change_preferences(
    tx: Transaction, player: int, changes: Mapping[str, object]
) -> Preferences:
    """A value that is a dict is merged into the stored one; any other replaces it."""
    await players.lock(tx, player)
    chosen = await players.preferences(tx, player)
    for name, value in changes.items():
        before = chosen.get(name)
        chosen[name] = (
            before | value if isinstance(before, dict) and isinstance(value, dict) else value
        )
    await players.set_preferences(tx, player, chosen)
    return Preferences(chosen)
