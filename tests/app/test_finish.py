"""Finish, on a player's own board and on the shared one."""

from bot.views.reply import Style
from data.records import Status
from freecell.finishing import can_finish, shortest_finish
from freecell.game import play
from freecell.intents import parse_move
from tests.app.conftest import taps_of
from tests.app.test_together import do, take_turns
from tests.lines import winning_commands


def until_plainly_won(position, mode):
    """The commands that lead to where Finish wins, and that position."""
    commands = []
    for command in winning_commands(position, mode):
        if can_finish(position, mode):
            break
        commands.append(command)
        position = play(position, parse_move(position, command), mode).position
    return commands, position


async def test_finish_comes_as_soon_as_it_wins_and_is_no_help(ann):
    game = (await ann.say("new 1 off")).game
    commands, position = until_plainly_won(game.position, game.autoplay)
    assert "Finish" not in taps_of(await ann.say(", ".join(commands[:-1])))
    board = await ann.say(commands[-1])
    assert board.buttons[-1][1][::2] == ("Finish", Style.GOOD)
    assert "Hint" in taps_of(board)
    await ann.say("autoplay safe")
    won = (await ann.tap("Finish")).game
    assert (won.status, won.helped) == (Status.WON, False)
    assert won.moves == len(commands) + len(shortest_finish(position, won.autoplay))


async def test_finish_is_one_turn_on_the_shared_board(ann, bob, seat):
    board = (await ann.say("together 1 off")).board.facts.game
    start = (await seat().say("new 1 off")).game.position
    assert (await do(ann, "finish")).code == "nothing_fits_home"
    commands, position = until_plainly_won(start, board.terms.autoplay)
    await take_turns([ann, bob], commands)
    cat = seat("cat")
    won = await cat.tap("Finish", await cat.say("together"))
    assert f"cat ({52 - position.cards_home})" in won.text
