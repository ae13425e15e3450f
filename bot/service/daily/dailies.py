"""One deal a day for each game."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.service import dealing, live, saves, servers, streaks
from bot.service.daily import standings
from bot.service.daily.standings import (
    DAY_ORDER,
    Rank,
    Standing,
    day_period,
    preferences_in,
    week_period,
)
from bot.service.days import day_after, end_of
from bot.service.errors import RefusedError
from bot.service.events import Change, DailyWon
from bot.service.player import Player
from bot.service.visibility import is_open
from bot.service.workers.limits import REPLAY_COST
from bot.settings import PRIVATE
from data import dailies, last_played, members, periods
from data import games as stored_games
from data.dailies import Daily
from data.engines import Transaction
from data.live_messages import LiveKind, Subject
from data.records import Kind, Origin, Result, Save, Status
from freecell.deals import deal
from freecell.game import Game
from freecell.variants import Variant

_SHAPE_LENGTH = 8


@dataclass(frozen=True, slots=True)
class DailyResult:
    """The first win of a daily, which is the one that counts."""

    day: str
    result: Result
    in_time: bool
    streak: int = 0
    rank: Rank | None = None
    # How many cells were free at even intervals. Empty if an old release overwrote the win.
    shape: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class DailyRivals:
    """How the server's members have done so far: their wins, and the best without help."""

    won: int = 0
    fewest_moves: int | None = None


@dataclass(frozen=True, slots=True)
class WinnersGame:
    standing: Standing
    origin: Origin
    game: Game
    # The asker's own game of that daily, to compare it with.
    own: Game | None


async def note_win(change: Change, save: Save) -> None:
    """A first win before the daily closes counts in each of the player's servers."""
    if (day := save.origin.day) and is_open(save.origin, change.now):
        await change.tx.lock("player", save.owner)
        for period in (day_period(day), week_period(day)):
            await periods.note_win(change.tx, save.owner, period)
        listed_in = await members.servers_of(change.tx, save.owner)
        await live.touch(change, [Subject(LiveKind.MORNING, each, day) for each in listed_in])
        change.events.append(DailyWon(save.owner))


async def standing(player: Player, save: Save) -> DailyResult | DailyRivals:
    result, day = save.result, save.origin.day or ""
    if result is None or save.status is not Status.WON:
        return await _rivals(player, day, save.variant)
    if not is_open(save.origin, result.won_at):
        return DailyResult(day, result, in_time=False)
    async with player.database.read() as tx:
        streak = (await streaks.of_dailies(tx, player.id)).on(player.today)
        won = await winning_game(tx, player.id, day, save.variant)
        shape = await _shape(tx, won) if won else ()
    rank = await _rank(player, day, save.variant, result)
    return DailyResult(day, result, in_time=True, streak=streak, rank=rank, shape=shape)


async def streak_at_stake(player: Player) -> int:
    """The length of the streak that a win of yesterday's daily would keep."""
    async with player.database.read() as tx:
        return (await streaks.of_dailies(tx, player.id)).kept_by(day_after(player.today, -1))


def game_meant(player: Player) -> Variant:
    """When none is named: the daily in hand, the server's featured one, or the current game."""
    game, server = player.current_game, player.stored.server
    if server is None or (game and game.open and game.origin.kind == Kind.DAILY):
        return player.variant
    features_one = server.daily_game or server.daily_channel
    return servers.featured_game(server) if features_one else player.variant


async def enter(player: Player, variant: Variant) -> None:
    """Make the player's game of today's daily the current one, dealing it if there is none."""
    day = player.today
    chosen = await daily_of(player, day, variant)
    origin = Origin(Kind.DAILY, variant, chosen.deal, day=day, closes_at=end_of(day))
    async with player.database.write() as tx:
        save = await saves.game_in_contest(tx, player.id, origin, chosen.par, player.now)
        save = await saves.make_current(tx, save, player.now)
    await player.reload(save)


async def enter_past(player: Player, variant: Variant, day: str) -> None:
    """Deal a closed daily as an unranked game, or go back to it if it is unfinished."""
    if day >= player.today:
        raise RefusedError("future_daily", today=player.today)
    player.charge()
    chosen, mode = await daily_of(player, day, variant), variant.default_autoplay
    origin = Origin(Kind.PAST_DAILY, variant, chosen.deal, day=day)
    async with player.database.read() as tx:
        found = await last_played.of_origin(tx, player.id, origin)
    if found and found[1] is Status.PLAYING:
        await saves.go_to(player, found[0])
    else:
        await saves.begin(
            player, origin, Game.begin(deal(chosen.deal, variant), mode), mode, chosen.par
        )


async def daily_of(player: Player, day: str, variant: Variant) -> Daily:
    async with player.database.read() as tx:
        known = await dailies.find(tx, day, variant)
    if known:
        return known
    pool, mode = player.resources.solver_pool, variant.default_autoplay
    numbers = await dealing.secret_numbers(player.database, f"daily {day} {variant.key}")
    found = await dealing.winnable_deal(pool, player.id, variant, mode, numbers)
    async with player.database.write() as tx:
        return await dailies.add(tx, day, variant, Daily(*found))


async def _rivals(player: Player, day: str, variant: Variant) -> DailyRivals:
    server, period, known = player.caller.server, day_period(day), player.resources.daily_rivals
    if server is None:
        return DailyRivals()
    async with player.database.read() as tx:
        revision = await periods.revision(tx, server, period)
        if revision is None:
            return DailyRivals()
        if (key := (server, day, variant.key, revision)) not in known:
            board = await standings.read(tx, server, period, variant, player.today)
            clean = (each.moves for each in board.standings if not each.helped)
            known[key] = board.won, min(clean, default=None)
    return DailyRivals(*known[key])


async def _rank(player: Player, day: str, variant: Variant, result: Result) -> Rank | None:
    """In this server, or else in the one played in last, or else among all players."""
    async with player.database.read() as tx:
        joined = await members.servers_of(tx, player.id)
    if not joined:
        # A slow read, since it counts everyone's wins of the day and must hold up no move.
        async with player.database.read(slow=True) as tx:
            score = {name: getattr(result, name) for name in DAY_ORDER}
            ahead, wins = await dailies.count_below(tx, day, variant, score, helped=result.helped)
        return Rank(ahead + 1, wins, in_server=False) if wins > 1 else None
    server = next((each for each in joined if each == player.caller.server), joined[0])
    async with player.database.read() as tx:
        board = await standings.read(tx, server, day_period(day), variant, player.today, player.id)
    alike = [each for each in board.standings if each.helped == result.helped]
    return standings.rank_of(player.id, alike)


async def winning_game(tx: Transaction, player: int, day: str, variant: Variant) -> Save | None:
    return await first_won(tx, await dailies.games_as_long_as_win(tx, player, day, variant))


async def first_won(tx: Transaction, games: Iterable[int]) -> Save | None:
    """The game that made a result, at its last step, even if its moves were undone since."""
    for game in games:
        save = await stored_games.fetch(tx, game)
        last = await stored_games.step(tx, save, save.recorded)
        if last.position.won:
            return replace(save, status=Status.WON, moves=save.recorded, step=last)
    return None


async def _shape(tx: Transaction, won: Save) -> tuple[int, ...]:
    numbers = (won.moves * (2 * n + 1) // (2 * _SHAPE_LENGTH) for n in range(_SHAPE_LENGTH))
    steps = [await stored_games.step(tx, won, number) for number in numbers]
    return tuple(step.position.cells.count(None) for step in steps)


async def winners_game(player: Player, variant: Variant, day: str) -> WinnersGame:
    """The best game without help in this server, once the daily has closed."""
    server = player.server().id
    if day >= player.today:
        raise RefusedError("secret")
    board = await standings.of_period(player.resources, server, day_period(day), variant)
    winner = next((each for each in board.standings if each.rank == 1 and not each.helped), None)
    if winner is None:
        raise RefusedError("no_winners_game")
    async with player.database.read() as tx:
        member = await members.find(tx, server, winner.player)
        save = await winning_game(tx, winner.player, day, variant)
        own = await _own_game(tx, player.id, save) if save and save.owner != player.id else None
    hidden = member is None or preferences_in(member.preferences)[PRIVATE]
    if hidden or save is None or is_open(save.origin, player.now):
        raise RefusedError("no_winners_game")
    player.charge(REPLAY_COST)
    game = await player.history(save)
    player.end_turn()
    return WinnersGame(winner, save.origin, game, await player.history(own) if own else None)


async def _own_game(tx: Transaction, player: int, others: Save) -> Save | None:
    """The player's win of the same daily, or else their last game of it."""
    if won := await winning_game(tx, player, others.origin.day or "", others.variant):
        return won
    found = await last_played.of_origin(tx, player, others.origin)
    return await stored_games.fetch(tx, found[0]) if found else None
