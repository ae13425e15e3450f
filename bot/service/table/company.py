"""The people in one instance of Discord's Activity, and what they may see of each other."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.service.contests import races
from bot.service.days import is_recent
from bot.service.events import CompanyChanged, OwnGameWanted
from bot.service.kinds.watched import WatchedBoard, may_be_watched
from bot.service.player import Player
from bot.service.resources import Resources
from bot.service.visibility import Address
from bot.settings import Preferences
from data import races as stored_races
from data import shared_boards, sign_ins
from data.races import Race
from data.sign_ins import Present, SignIn

_LAUNCH_SECONDS = 120


@dataclass(frozen=True, slots=True)
class Instance:
    """As Discord describes it."""

    users: frozenset[int]
    server: int | None
    channel: int


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str
    # None if they have no game, or it is not for others to see.
    game: Address | None
    # The players whose games they have on their screens.
    watches: frozenset[int]

    @property
    def board(self) -> Address:
        """Where others watch it."""
        return Address(self.id, 0, WatchedBoard.kind)


@dataclass(frozen=True, slots=True)
class Company:
    people: tuple[Person, ...]
    # Those that are open in their channel.
    race: Race | None
    shared_board: int | None

    def person(self, player: int | None) -> Person | None:
        return next((each for each in self.people if each.id == player), None)


async def of_instance(resources: Resources, instance: str, channel: int | None) -> Company:
    async with resources.database.read() as tx:
        present = await sign_ins.in_instance(tx, instance)
        watchers = await sign_ins.watchers(tx, instance)
        race = await stored_races.open_in(tx, channel) if channel else None
        board = await shared_boards.open_in(tx, channel) if channel else None
    people = tuple(_person(each, watchers, resources.clock()) for each in present)
    return Company(people, await races.by_id(resources, race) if race else None, board)


def _person(present: Present, watchers: Collection[tuple[int, int]], now: float) -> Person:
    game = Address(present.game or 0, present.version or 0)
    watches = frozenset(whom for who, whom in watchers if who == present.player)
    shown = game if may_be_watched(present, now) else None
    return Person(present.player, present.name, shown, watches)


async def note_watching(resources: Resources, sign_in: int, player: int) -> None:
    """0 is nobody."""
    async with resources.change() as change:
        await sign_ins.set_watching(change.tx, sign_in, player or None)
        change.events.append(CompanyChanged())


async def note_who_is_in(
    resources: Resources, instance: str, users: Collection[int], tables: Sequence[SignIn]
) -> None:
    """`users` is Discord's word on who is there, and `tables` are those open in this process."""
    async with resources.change() as change:
        for each in await sign_ins.in_instance(change.tx, instance):
            if each.player not in users:
                await sign_ins.leave_instance(change.tx, instance, each.player)
        for table in tables:
            if table.player in users:
                await sign_ins.set_instance(change.tx, table.id, instance)
        change.events.append(CompanyChanged())


def show_own_game(player: Player) -> None:
    """In the player's Activity, in place of a watched game or the shared board."""
    player.resources.publish(OwnGameWanted(player.id))


async def ask_for_screen(player: Player, address: str) -> None:
    """A launch carries no address, so the Activity is told in its next state which to open."""
    await player.prefer({"screen_wanted": [address, player.now]})


def screen_wanted(preferences: Preferences, now: float) -> tuple[str, float] | None:
    """With when it was asked for, by which the page opens it only once."""
    match preferences.stored.get("screen_wanted"):
        case [str(address), int(at) | float(at)] if is_recent(at, now, _LAUNCH_SECONDS):
            return address, at
    return None
