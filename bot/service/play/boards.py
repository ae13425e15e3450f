"""All that goes with a player's board, besides the game itself."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from bot.service import dealing, saves, servers, streaks
from bot.service.contests import challenges
from bot.service.contests.contest import ContestStanding, contest_of
from bot.service.days import day_after
from bot.service.player import Player
from bot.service.saves import WayBack
from bot.service.visibility import VisibleGame
from bot.settings import VERDICT
from data import attempts
from data.errors import StoreError
from data.records import Kind, Save, Status
from freecell.finishing import can_finish
from freecell.rules import is_stuck
from freecell.solver import Verdict
from freecell.solver.difficulty import Rating, levels_for
from freecell.variants import VARIANTS, Variant


@dataclass(frozen=True, slots=True)
class Bests:
    """The fewest moves that this win has beaten: the player's own, and anyone's in the server."""

    own: int | None = None
    server: int | None = None


async def bests_beaten(player: Player, won: Save) -> Bests:
    """Only wins without help compete, and only on a deal that the player may know the number of."""
    if won.origin.kind is not Kind.CASUAL or won.origin.deal is None or won.helped:
        return Bests()
    async with player.database.read() as tx:
        fewest = await attempts.fewest_moves_on(tx, won, player.caller.server)
    earlier = [fewest.pop(player.id, None)]
    if won.result and won.result.moves != won.moves:
        earlier.append(won.result.moves)
    own = min(filter(None, earlier), default=None)
    rivals = min(fewest.values(), default=None)
    if (won.result and won.result.fewest_moves < won.moves) or (own and own < won.moves):
        return Bests()
    beats_own = own if own and won.moves < own else None
    beats_rivals = rivals and won.moves < rivals and (own is None or beats_own)
    return Bests(beats_own, min(rivals, own or rivals) if rivals and beats_rivals else None)


@dataclass(frozen=True, slots=True)
class Ending:
    """How a game's contest stands; and once the game is over, what became of it."""

    contest: ContestStanding | None = None
    # Whether the player has a streak of wins, which a first move in this contest puts at stake.
    stakes_streak: bool = False
    bests: Bests = field(default_factory=Bests)
    rating: Rating | None = None
    # After a win: whether today's daily is still to be played, and a rival could be set this deal.
    daily_waits: bool = False
    can_challenge: bool = False
    # Whether this win made up for a missed daily, and whether winning yesterday's still would.
    kept_streak: bool = False
    can_keep_streak: bool = False


@dataclass(frozen=True, slots=True)
class Board:
    game: VisibleGame
    stuck: bool
    # Whether moves to the foundations alone would win.
    can_finish: bool
    # The daily that a button may open here.
    daily: Variant
    # Looked up only where it is offered, which is not among the moves of a game in play.
    way_back: WayBack | None
    # Whether the player has neither played before nor been in the tutorial.
    first: bool = False
    # The level that another deal keeps.
    level: str = ""
    has_table: bool = False
    has_activity: bool = False
    verdict: Verdict | None = None
    ending: Ending = Ending()

    @property
    def game_waiting(self) -> VisibleGame | None:
        """The game from which the player has stepped aside."""
        return self.way_back.game if self.way_back and self.way_back.waiting else None


async def current(
    player: Player, verdict: Verdict | None = None, *, with_menu: bool = False
) -> Board:
    """It raises no StoreError, since the move is saved by now: what cannot be read is left out."""
    game, stored = player.game(), player.stored
    stuck = game.out_of_moves or (game.playing and is_stuck(game.position))
    offers_way_back = with_menu or stuck or not (game.playing and game.recorded)
    board = Board(
        game,
        stuck=stuck,
        can_finish=game.playing and can_finish(game.position, game.autoplay),
        daily=servers.featured_game(stored.server) if stored.server else player.variant,
        way_back=await saves.way_back(player) if offers_way_back else None,
        first=not (stored.has_other_attempts or game.started or player.preferences.taught),
        level=_level_to_keep(player),
        has_table=player.resources.table_address is not None,
        has_activity=player.resources.has_activity,
        verdict=verdict or await _running_verdict(player, game),
    )
    if game.is_contest or not game.playing:
        with suppress(StoreError):
            return replace(board, ending=await ending(player))
    return board


def _level_to_keep(player: Player) -> str:
    level, rules = player.preferences.last_level, player.rules
    possible = level and level in {"any", *levels_for(rules, player.autoplay_for(rules))}
    return level if possible else ""


async def games_won(player: Player) -> set[str]:
    """The keys of the games that the player has ever won; none if that cannot be read."""
    with suppress(StoreError):
        async with player.database.read() as tx:
            return {key for key in VARIANTS if await attempts.has_won(tx, player.id, key)}
    return set()


async def ending(player: Player) -> Ending:
    save, game = player.save(), player.game()
    contest = contest_of(save.origin)
    found = Ending(await contest.standing(player, save) if contest else None)
    if game.playing and not game.started:
        async with player.database.read() as tx:
            at_stake = await streaks.rests_on_this_contest(tx, save, player.now)
        found = replace(found, stakes_streak=at_stake)
    if game.status is Status.WON:
        async with player.database.read() as tx:
            daily_waits = not await attempts.has_daily(tx, player.id, player.today)
            made_up = await streaks.day_made_up_by(tx, save)
            streak = await streaks.of_dailies(tx, player.id)
        found = replace(
            found,
            bests=await bests_beaten(player, save),
            daily_waits=daily_waits,
            kept_streak=made_up is not None,
            can_keep_streak=streak.kept_by(day_after(player.today, -1)) > 0,
            can_challenge=challenges.can_offer_win(player),
        )
    # These start in the middle of a deal, so a rating would not be the deal's.
    if not (game.playing or game.open or save.origin.kind in {Kind.PRACTICE, Kind.PUZZLE}):
        start = await player.start_of(save)
        found = replace(found, rating=await dealing.rating(player, start, save.autoplay))
    return found


async def _running_verdict(player: Player, game: VisibleGame) -> Verdict | None:
    """The setting is silent in an open daily or race, so that it cannot help by accident."""
    if not player.preferences[VERDICT] or not game.playing or game.open or game.is_puzzle:
        return None
    if player.save().line:
        return Verdict.WINNABLE
    return await player.resources.solver_pool.quick_verdict(player.id, game.position, game.autoplay)
