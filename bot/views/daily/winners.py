"""The winner's game of a daily, or of an event's deal, once that has closed."""

from collections.abc import Callable

from bot.service.daily.dailies import WinnersGame
from bot.views import descriptions
from bot.views.play.sharing import replay_drawing, replay_picture, table_button
from bot.views.reply import Button, Reply, Tap
from bot.views.viewer import Viewer
from bot.views.words import Words, escape


def winners_replay(viewer: Viewer, won: WinnersGame) -> Callable[[], bytes]:
    words, par = viewer.words, won.standing.par
    banner = [words("picture.solved"), descriptions.against_par(words, won.game.moves, par)]
    return replay_drawing(viewer, won.game, won.origin, par, banner)


def winner_in_words(words: Words, won: WinnersGame) -> str:
    standing, title = won.standing, descriptions.title(words, won.origin)
    score = descriptions.against_par(words, standing.moves, standing.par)
    return words("post.watching", name=escape(standing.name), title=title, score=score)


def watch_command(won: WinnersGame) -> str:
    origin = won.origin
    if origin.event:
        return f"watch event e{origin.event} {origin.stage}"
    return f"watch {origin.variant.key} {origin.day}"


def play_command(won: WinnersGame) -> str:
    origin, variant = won.origin, won.origin.variant
    if origin.day:
        return f"daily {variant.key} {origin.day}"
    return f"new {variant.key} {variant.cells} cells {origin.deal}"


def show_winners_game(
    viewer: Viewer, won: WinnersGame, animation: bytes, *, has_table: bool
) -> Reply:
    words, origin = viewer.words, won.origin
    row = [Button(words("button.play_deal"), Tap(play_command(won)))]
    row += [table_button(viewer, watch_command(won))] if has_table else []
    score = descriptions.against_par(words, won.standing.moves, won.standing.par)
    picture = replay_picture(words, f"{descriptions.title(words, origin)}. {score}", animation)
    return Reply(winner_in_words(words, won), words, picture=picture, buttons=[row])
