"""What became of a game that is over, or how its contest stands."""

from dataclasses import dataclass, field

from bot.service.contests.challenges import VisibleChallenge
from bot.service.contests.events import OwnPart
from bot.service.daily.dailies import DailyResult, DailyRivals
from bot.service.player import Player
from bot.service.progress.journey import Journey
from bot.service.progress.news import News
from data import attempts
from data.races import Race
from data.records import Save
from freecell.solver.difficulty import Rating

ContestStanding = DailyResult | DailyRivals | Race | VisibleChallenge | OwnPart


@dataclass(frozen=True, slots=True)
class Bests:
    """The fewest moves that this win has beaten: the player's own, and anyone's in the server."""

    own: int | None = None
    server: int | None = None


@dataclass(frozen=True, slots=True)
class Run:
    """The longest runs of puzzles: the player's, and any in the server with its holder's name."""

    best: int
    server_best: tuple[str, int] | None


@dataclass(frozen=True, slots=True)
class Ending:
    contest: ContestStanding | None = None
    # Whether the player has a streak of wins, which a first move in this contest puts at stake.
    stakes_streak: bool = False
    # The name of a rival in it who has asked for a rematch.
    rematch_from: str | None = None
    bests: Bests = field(default_factory=Bests)
    rating: Rating | None = None
    news: News = field(default_factory=News)
    # Of the journey that this game is a stage of.
    journey: Journey | None = None
    run: Run | None = None
    # Whether the player has failed another puzzle, which they could try again.
    can_retry: bool = False
    # After a win: whether today's daily is still to be played, and a rival could be set this deal.
    daily_waits: bool = False
    can_challenge: bool = False
    # Whether this win made up for a missed daily, and whether winning yesterday's still would.
    kept_streak: bool = False
    can_keep_streak: bool = False


async def bests_beaten(player: Player, won: Save) -> Bests:
    """Only wins without help compete."""
    if won.origin.deal is None or won.helped:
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
