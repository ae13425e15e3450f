"""The day's puzzle, and what a server's morning post says of it."""

from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import islice

from bot.service import dealing, saves
from bot.service.daily.posts import featured_in
from bot.service.daily.standings import preferences_in
from bot.service.days import day_after, end_of
from bot.service.errors import RefusedError
from bot.service.player import Player
from bot.service.puzzles import solving
from bot.service.resources import Resources
from bot.service.servers import featured_game
from bot.service.workers.limits import REPLAY_COST
from bot.service.workers.solver_pool import THE_BOT
from bot.settings import LEADERBOARD
from data import live_messages, puzzles, rulings
from data.engines import Transaction
from data.live_messages import Live, LiveKind
from data.records import Kind, Origin
from freecell.game import Game
from freecell.solver.puzzles import Puzzle, first_puzzle
from freecell.variants import FREECELL, Variant

# From Monday to Sunday.
LENGTH_BY_WEEKDAY = (2, 3, 3, 4, 5, 6, 7)


@dataclass(frozen=True, slots=True)
class PuzzlePost:
    puzzle: Puzzle
    # Each solver's name and tries. The name is None for one who keeps off the leaderboards.
    solvers: list[tuple[str | None, int]]
    # The game of the one that was posted here the day before.
    yesterday: Variant | None


async def puzzle_of(resources: Resources, day: str, variant: Variant) -> Puzzle:
    async with resources.database.read() as tx:
        known = await puzzles.of_day(tx, day, variant)
    if known:
        return known
    await resources.solver_pool.until_ready()
    numbers = await dealing.secret_numbers(resources.database, f"puzzle {day} {variant.key}")
    length = LENGTH_BY_WEEKDAY[date.fromisoformat(day).weekday()]
    deals = tuple(islice(numbers, solving.MOST_DEALS))
    choose = partial(first_puzzle, variant, length, deals)
    if (found := await resources.solver_pool.run_once(THE_BOT, choose)) is None:
        raise RefusedError("no_deal_found")
    async with resources.database.write() as tx:
        return await puzzles.add_of_day(tx, day, found)


async def enter(player: Player, variant: Variant | None, day: str | None = None) -> None:
    """Make the day's puzzle the current game. With no game named, it is the one posted here."""
    day, server = min(day or player.today, player.today), player.stored.server
    async with player.database.read() as tx:
        if server and not variant:
            variant = await _variant_posted(tx, server.id, day) or featured_game(server)
        variant = variant or FREECELL
        game = await puzzles.game_of_day(tx, player.id, day, variant)
    if game:
        await saves.go_to(player, game)
        return
    start, answer, _ = await puzzle_of(player.resources, day, variant)
    origin = Origin(Kind.PUZZLE, variant, None, day=day, closes_at=end_of(day))
    await solving.begin(player, start, len(answer), origin)


async def past_answer(player: Player, day: str, variant: Variant) -> Game:
    if day >= player.today:
        raise RefusedError("secret")
    player.charge(REPLAY_COST)
    player.end_turn()
    return solving.played_out(await puzzle_of(player.resources, day, variant))


async def _variant_posted(tx: Transaction, server: int, day: str) -> Variant | None:
    posts = await live_messages.of_days(tx, LiveKind.MORNING, server, day, day)
    return featured_in(posts[0]) if posts else None


async def post_for(resources: Resources, post: Live) -> PuzzlePost:
    (_, server, day), variant = post.subject, featured_in(post)
    puzzle, before = await puzzle_of(resources, day, variant), day_after(day, -1)
    async with resources.database.read(slow=True) as tx:
        found = await puzzles.solvers(tx, server, day, variant)
        excluded = await rulings.excluded(tx, server, [each.player for each in found])
        earlier = await _variant_posted(tx, server, before)
        yesterday = await puzzles.of_day(tx, before, earlier) if earlier else None
    solvers = [
        (name if preferences_in(chosen)[LEADERBOARD] else None, tries)
        for player, name, chosen, tries in found
        if player not in excluded
    ]
    return PuzzlePost(puzzle, solvers, earlier if yesterday else None)
