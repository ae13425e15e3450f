"""Help and rules."""

from bot.core.turn import Turn
from bot.core.views.phrases import move_in_words
from bot.views.reply import Button, Reply, Style
from bot.views.taps import Tap
from data.records import Save
from freecell.moves import CELLS, COLUMNS, Move
from freecell.notation import format_move
from freecell.rules import legal_moves
from freecell.variants import Variant

_USUAL_EXAMPLE = Move(COLUMNS[2], CELLS[0])


async def show_help(turn: Turn, topic: str | None = None) -> Reply:
    words = turn.words
    page = "start" if topic is None else "moves" if topic == "moves" else "more"
    reply = turn.note(f"help.{page}")
    if turn.caller.server and not turn.caller.bot_reads_chat:
        reply.text += f"\n{words('help.no_chat')}"
    reply.private = True
    pages = {"start": "help", "moves": "help moves", "more": "help more"}
    reply.buttons = [
        [
            Button(words(f"button.help_{name}"), Tap(command, edits=True))
            for name, command in pages.items()
            if name != page
        ]
    ]
    if turn.save is None:
        reply.buttons[0].insert(0, Button(words("button.new"), Tap("new"), Style.GOOD))
    return reply


async def rules(turn: Turn, game: Variant | None = None) -> Reply:
    variant = game or turn.variant
    reply = turn.note(f"rules.{variant.key}")
    reply.text += f"\n{turn.words('rules.common', mode=variant.default_autoplay)}"
    reply.private = True
    return reply


def how_to_move(turn: Turn, save: Save) -> str:
    """For a first board, with an example that is legal on it."""
    moves = legal_moves(save.position)
    if not moves:
        return ""
    example = _USUAL_EXAMPLE if _USUAL_EXAMPLE in moves else moves[0]
    command = format_move(save.position, example)
    caller = turn.caller
    way = "terminal" if caller.in_terminal else "chat" if caller.bot_reads_chat else "slash"
    how = turn.words(
        f"help.first_{way}",
        command=command,
        places=command.removeprefix("m "),
        move=move_in_words(turn.words, save.position, example),
    )
    return f"{how}\n{turn.words('help.no_chat')}" if way == "slash" and caller.server else how
