"""What is said of a game that is over."""

from bot.service.boards import Ending
from bot.service.visibility import VisibleGame
from bot.views import dailies, descriptions, races
from bot.views.words import Words
from data.records import Status


def banner(words: Words, game: VisibleGame) -> list[str]:
    """The lines on the picture of a won game."""
    if game.status is not Status.WON:
        return []
    score = descriptions.against_par(words, game.moves, game.par)
    return [words("picture.solved"), score, words("win.help", hints=game.hints, undos=game.undos)]


def lines(words: Words, game: VisibleGame, ending: Ending) -> list[str]:
    said = []
    if game.status is Status.WON:
        _, score, help_used = banner(words, game)
        title = descriptions.title(words, game.origin)
        key = "win.solved" if ending.race else "win.won"
        said.append(words(key, title=title, score=score, help=help_used))
    if ending.race:
        said.append(races.own_result(words, ending.race, game.owner))
    if ending.daily:
        said += dailies.result_lines(words, game.variant, ending.daily)
    return said
