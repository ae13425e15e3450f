"""What a win has changed. It looks only as far back as it must, since a move waits for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from bot.service import streaks
from bot.service.days import day_after
from bot.service.player import Player
from bot.service.progress import badges, skill
from bot.service.progress.badges import BADGES, Badge
from bot.service.progress.journey import journeys_of
from data import history, puzzles
from data.engines import Transaction
from data.records import Kind, Save
from freecell.variants import VARIANTS

# A best among fewer wins than this is no news.
_FEWEST_FOR_A_BEST = 5
# Counting one past the highest goal tells a count that has just reached it from a later one.
_MOST_COUNTED = {each.count: each.goal + 1 for each in BADGES if each.count in history.FEATS}
_IN_A_ROW = next(each.goal for each in BADGES if each.count == "in_a_row")


@dataclass(frozen=True, slots=True)
class News:
    badges: Sequence[Badge] = ()
    # The figure, if this win raised it or gave the first; and the one before.
    skill: int | None = None
    skill_before: int | None = None
    shortest_ever: bool = False
    fastest_ever: bool = False
    # Of a journey's stage, without this game.
    stars_before: int = 0


async def news_of(player: Player, won: Save) -> News:
    before: dict[str, int] = {}
    after: dict[str, int] = {}
    skills: tuple[int | None, int | None] = None, None
    stars, bests = 0, (False, False)
    if won.origin.kind == Kind.JOURNEY and won.origin.stage:
        journeys = await journeys_of(player, player.id)
        earlier = {key: each.without(won.id) for key, each in journeys.items()}
        stars = earlier[won.variant.key].stars[won.origin.stage]
        before |= badges.of_journeys(earlier.values())
        after |= badges.of_journeys(journeys.values())
    figures = attrgetter("moves", "seconds", "undos", "hints")
    if won.result and figures(won.result) == figures(won):
        async with player.database.read() as tx:
            feats = await history.feats_so_far(tx, won, player.now, _MOST_COUNTED)
            rising = feats | await _other_counts(tx, won, player.now, is_game="wins" in feats)
            if won.origin.day and won.origin.kind != Kind.PUZZLE:
                streak = await streaks.of_dailies(tx, player.id)
                before |= badges.of_dailies(streak, day_after(won.origin.day, -1))
                after |= badges.of_dailies(streak, won.origin.day)
            if "wins" in feats:
                skills = await _skill(tx, won, player.now)
            if "wins" in feats and not won.helped:
                bests = await history.is_best_ever(tx, won, player.now, _FEWEST_FOR_A_BEST)
        if rising.get("in_a_row") == _IN_A_ROW and not await _is_first_such_run(player):
            del rising["in_a_row"]
        before |= {name: count - 1 for name, count in rising.items()}
        after |= rising
    return News(badges.newly_earned(before, after), *skills, *bests, stars)


async def _other_counts(tx: Transaction, won: Save, now: float, *, is_game: bool) -> dict[str, int]:
    """Those that this win has raised by one."""
    if won.origin.kind == Kind.PUZZLE:
        best = await puzzles.best_run(tx, won.owner, besides=won.attempt)
        clean = not (won.helped or won.undos)
        return {"best_run": best + 1} if clean and won.origin.stage == best + 1 else {}
    counts = {}
    if is_game and not await history.games_won(tx, won.owner, now, [won.variant.key], won.attempt):
        counts["games"] = len(await history.games_won(tx, won.owner, now, VARIANTS))
    latest = await streaks.latest_outcomes(tx, won, now)
    if latest and max(latest, key=lambda each: (each.made_at, each.id)).id == won.attempt:
        counts["in_a_row"] = streaks.present_run(latest, now, streaks.WON)
    return counts


async def _is_first_such_run(player: Player) -> bool:
    results = (await streaks.all_results(player, player.id)).values()
    return sum(n >= _IN_A_ROW for each in results for n in streaks.runs(each, streaks.WON)) == 1


async def _skill(tx: Transaction, won: Save, now: float) -> tuple[int | None, int | None]:
    goes = await skill.decided(tx, won.owner, now, won.variant.key, skill.DEALS + 1)
    if not goes or goes[-1].id != won.attempt:
        return None, None
    figure, before = skill.figure(goes), skill.figure(goes[:-1])
    return (figure, before) if figure and figure > (before or 0) else (None, None)
