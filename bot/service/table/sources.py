"""Finding the attempt that a page's game belongs to, when the saves do not have that game.

It is then a deal that was fetched ahead, or a restart, or a restore has erased it.
"""

from dataclasses import dataclass, replace

from bot.service import dealing
from bot.service.daily import dailies
from bot.service.days import end_of
from bot.service.player import Player
from bot.service.progress.journey import origin_of
from bot.service.puzzles import daily as daily_puzzles
from bot.service.table.lines import Source
from data import attempts
from data.engines import Transaction
from data.records import Kind, Origin
from freecell.deals import deal
from freecell.game import Game
from freecell.solver import puzzles
from freecell.stages import stages_of
from freecell.variants import VARIANTS, AutoPlay


@dataclass(frozen=True, slots=True)
class Dealt:
    """A game before its first move, as far as the server can vouch for it."""

    origin: Origin
    game: Game
    autoplay: AutoPlay
    par: int | None


async def by_key(player: Player, source: Source) -> int | None:
    async with player.database.read() as tx:
        return await attempts.by_key(tx, player.id, source.attempt) if source.attempt else None


async def by_cards(player: Player, source: Source, dealt: Dealt) -> int | None:
    """A player has only one attempt at a day's cards. Otherwise it is for want of a key."""
    has_new_key = source.attempt and not await by_key(player, source)
    if has_new_key and not (dealt.origin.day and dealt.origin.closes_at):
        return None
    async with player.database.read() as tx:
        return await attempts.latest_at(tx, player.id, dealt.origin, dealt.game.start)


async def add_attempt(tx: Transaction, player: int, source: Source, dealt: Dealt, by: float) -> int:
    """It was dealt `by` that time at the latest."""
    key = source.attempt
    key = None if key and await attempts.by_key(tx, player, key) else key
    when = min(source.dealt_at or by, by)
    return await attempts.add(tx, player, dealt.origin, dealt.game.start, when, key=key)


async def dealt_from(player: Player, source: Source) -> Dealt:
    """Cards that cannot be shown to be what the page says become an import, which is unranked.

    So do those of a race, a challenge or an event, since only the saves knew who else was in it.
    """
    player.charge()
    found = await _of_a_day(player, source, source.day) if source.day else _of_ones_own(source)
    if found is None or found.game.position != source.opening:
        kind = Kind.PRACTICE if source.kind == Kind.PRACTICE else Kind.IMPORTED
        # The cards stay secret for as long as they would have.
        origin = Origin(kind, source.opening.variant, None, closes_at=source.closes_at)
        found = Dealt(origin, Game.begin(source.opening, AutoPlay.OFF), source.autoplay, None)
    if found.par is None:
        found = replace(found, par=await dealing.find_par(player, found.game.start, found.autoplay))
    return found


def _of_ones_own(source: Source) -> Dealt | None:
    variant = source.opening.variant
    if source.kind == Kind.PUZZLE and source.par in puzzles.LENGTHS:
        game = Game.begin(source.opening, puzzles.MODE)
        origin = Origin(Kind.PUZZLE, variant, None, goal=source.goal)
        return Dealt(origin, game, puzzles.MODE, source.par)
    for stage in stages_of(variant.key) if source.kind == Kind.JOURNEY else ():
        if (stage.deal, stage.variant) == (source.deal, variant):
            mode = variant.default_autoplay
            return Dealt(
                origin_of(stage), Game.begin(deal(stage.deal, variant), mode), mode, stage.par
            )
    if source.kind not in {Kind.CASUAL, Kind.IMPORTED} or source.deal is None:
        return None
    # The auto-play may have been changed since the deal.
    games = (Game.begin(deal(source.deal, variant), mode) for mode in AutoPlay)
    found = next((each for each in games if each.position == source.opening), None)
    origin = Origin(source.kind, variant, source.deal)
    return Dealt(origin, found, source.autoplay, None) if found else None


async def _of_a_day(player: Player, source: Source, day: str) -> Dealt | None:
    variant = source.opening.variant
    if day > player.today or variant != VARIANTS[variant.key]:
        return None
    if source.kind == Kind.PUZZLE:
        start, answer, _ = await daily_puzzles.puzzle_of(player.resources, day, variant)
        origin = Origin(Kind.PUZZLE, variant, None, day=day, closes_at=end_of(day))
        return Dealt(origin, Game.begin(start, puzzles.MODE), puzzles.MODE, len(answer))
    daily, mode = await dailies.daily_of(player, day, variant), variant.default_autoplay
    origin = Origin(Kind.DAILY, variant, daily.deal, day=day, closes_at=end_of(day))
    if source.kind == Kind.PAST_DAILY and day < player.today:
        origin = replace(origin, kind=Kind.PAST_DAILY, closes_at=None)
    return Dealt(origin, Game.begin(deal(daily.deal, variant), mode), mode, daily.par)
