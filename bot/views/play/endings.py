"""What is said of a game that is over or in a contest, and what was special about a win."""

from bot.service.contests.challenges import VisibleChallenge
from bot.service.daily.dailies import DailyResult, DailyRivals
from bot.service.play.boards import Board, Ending
from bot.service.play.sharing import Shared
from bot.service.visibility import VisibleGame
from bot.views import descriptions
from bot.views.contests import challenges, races
from bot.views.daily import dailies
from bot.views.words import Words
from data.races import Race
from data.records import Status
from freecell.solver.difficulty import Level, Rating
from freecell.variants import Variant
from render import Highlight, HighlightKind


def banner(words: Words, game: VisibleGame) -> list[str]:
    """The lines on the picture of a won game."""
    if game.status is not Status.WON:
        return []
    if game.is_puzzle:
        return [
            words("picture.solved"),
            words("puzzle.name", par=game.par),
            _which_try(words, game),
        ]
    score = descriptions.against_par(words, game.moves, game.par)
    return [words("picture.solved"), score, words("win.help", hints=game.hints, undos=game.undos)]


def _which_try(words: Words, game: VisibleGame) -> str:
    key = "helped" if game.helped else "first_try" if game.tries == 1 else "later_try"
    return words(f"puzzle.{key}", tries=game.tries)


def lines(words: Words, board: Board) -> list[str]:
    game, ending, said = board.game, board.ending, []
    if game.status is Status.WON and game.is_puzzle:
        said.append(words("puzzle.solved", par=game.par, how=_which_try(words, game)))
    elif game.status is Status.WON:
        _, score, help_used = banner(words, game)
        title = descriptions.title(words, game.origin)
        key = "win.solved" if isinstance(ending.contest, Race | VisibleChallenge) else "win.won"
        said.append(words(key, title=title, score=score, help=help_used))
        # A race says why in its own words.
        if game.helped and not game.hints and not isinstance(ending.contest, Race):
            said.append(words("win.helped"))
    first = game.result if game.is_contest else None
    if first and (first.moves, first.seconds, Status.WON) != (
        game.moves,
        game.seconds,
        game.status,
    ):
        said.append(words("win.first_counts", moves=first.moves))
    if ending.bests.server:
        said.append(words("win.server_best", moves=ending.bests.server))
    elif ending.bests.own:
        said.append(words("win.own_best", moves=ending.bests.own))
    match ending.contest:
        case Race() as race:
            said += races.under_board(words, race, game.owner, playing=game.playing)
        case VisibleChallenge() as challenge:
            said += challenges.under_board(words, challenge, game.owner, playing=game.playing)
        case DailyResult() as daily:
            said += dailies.result_lines(words, game.variant, daily)
        case DailyRivals() as rivals:
            said.append(dailies.under_board(words, game, rivals))
    if ending.kept_streak:
        said.append(words("daily.streak_kept"))
    if ending.rating:
        said.append(_difficulty(words, game.variant, ending.rating))
    if ending.stakes_streak:
        said.append(words("game.streak_in_contest"))
    if board.game_waiting and not (game.playing or game.is_puzzle):
        waiting = descriptions.title(words, board.game_waiting.origin)
        said.append(words("game.waiting", title=waiting))
    return said


def _difficulty(words: Words, variant: Variant, rating: Rating) -> str:
    if rating.fewest_cells is None:
        return words("level.lost") if rating.proved else ""
    level = words(f"level.was_{rating.level}") if rating.level else ""
    if variant.deals_to_cells:
        return level
    key = "level.needs" if rating.proved and rating.fewest_cells else "level.won_with"
    return f"{level} {words(key, cells=rating.fewest_cells)}".strip()


def highlights(words: Words, game: VisibleGame | Shared, ending: Ending) -> list[Highlight]:
    """For the picture of a won game, the rarest first."""
    found = []
    match ending.contest:
        case Race() as race if (racer := race.racer(game.owner)) and racer.place:
            key = "highlight.race_won" if racer.place == 1 else "highlight.race"
            found.append(Highlight(HighlightKind.RACE, words(key, n=racer.place), racer.place))
        case VisibleChallenge() as challenge if challenge.winner == game.owner:
            found.append(Highlight(HighlightKind.CHALLENGE, words("highlight.challenge")))
        case DailyResult() as daily:
            found += dailies.highlights(words, daily)
    if ending.bests.server:
        found.append(Highlight(HighlightKind.SERVER_BEST, words("highlight.server_best")))
    elif ending.bests.own:
        found.append(Highlight(HighlightKind.BEST, words("highlight.own_best")))
    if game.par is not None and game.moves < game.par:
        gap = game.par - game.moves
        found.append(Highlight(HighlightKind.UNDER_PAR, words("highlight.under_par", gap=gap)))
    if ending.rating and ending.rating.level is Level.HARD:
        found.append(Highlight(HighlightKind.HARD_DEAL, words("highlight.hard")))
    if game.helped:
        # Only the first four are drawn.
        found[3:] = [Highlight(HighlightKind.HELPED, words("highlight.helped"))]
    return found
