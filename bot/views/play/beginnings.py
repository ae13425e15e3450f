"""What is said when a game is dealt or imported."""

from bot.service.play.games import Begun
from bot.service.visibility import VisibleGame
from bot.views.descriptions import title
from bot.views.play.move_buttons import distinct_moves
from bot.views.reply import Button, Rows, Tap
from bot.views.viewer import Viewer
from bot.views.words import Echo, Words
from freecell.formats import Imported, Note, Reading
from freecell.moves import CELLS, COLUMNS, Move
from freecell.notation import format_move
from freecell.solver import Verdict
from freecell.variants import MOST_CELLS, AutoPlay

_USUAL_EXAMPLE = Move(COLUMNS[2], CELLS[0])


def warning(words: Words, begun: Begun) -> str:
    if begun.level_dropped:
        return words("game.level_dropped", level=words(f"menu.level_{begun.level_dropped}"))
    if begun.verdict is Verdict.WINNABLE:
        return ""
    if begun.verdict is Verdict.UNKNOWN:
        return words("game.unchecked")
    only_eager = words("game.only_eager") if begun.only_eager_loses else ""
    return f"{words('game.lost_deal')} {only_eager}".strip()


def way_back(words: Words, game: VisibleGame, resumed: VisibleGame | None) -> str:
    """Where `resume` leads from a game that has just begun, if that is worth a line."""
    if resumed is None or not (resumed.recorded or resumed.open):
        return ""
    restarted = resumed.origin == game.origin
    key = "game.kept_before" if restarted else "game.kept"
    return words(key, title=title(words, resumed.origin), moves=resumed.moves)


def streak_warning(
    words: Words, game: VisibleGame, left: VisibleGame, resumed: VisibleGame | None
) -> str:
    command = "resume" if resumed and resumed.id == left.id else f"resume {left.id}"
    key = "game.streak_left_by_win" if game.started else "game.streak_left"
    return words(key, title=title(words, left.origin), command=command)


def how_it_differs(words: Words, game: VisibleGame) -> str:
    """From FreeCell, which is what most players know."""
    key = f"twist.{game.variant.key}"
    eager = words("twist.eager") if game.autoplay is AutoPlay.EAGER else ""
    return f"{words(key)} {eager}".strip() if key in words else ""


def how_to_move(viewer: Viewer, game: VisibleGame) -> str:
    """Its example is a legal move, but names no card, so that it is not taken for a hint."""
    position, words = game.position, viewer.words
    moves = distinct_moves(position, position.sources)
    if not moves or viewer.caller.at_table:
        return ""
    example = _USUAL_EXAMPLE if _USUAL_EXAMPLE in moves else moves[0]
    way = "terminal" if viewer.caller.in_terminal else "menu" if words.spoken else "button"
    how = words(
        f"help.first_{way}",
        command=viewer.how_to_type(format_move(position, example), hidden=game.open),
        source=example.source,
        target=example.target,
    )
    unread = viewer.caller.in_server and not viewer.caller.bot_reads_chat
    return f"{how}\n{words('help.no_chat')}" if unread else how


def what_was_read(words: Words, imported: Imported) -> str:
    kind = imported.dialect or ("board" if imported.deal is None else "deal")
    said = words(f"import.{kind}", moves=imported.game.moves)
    cells = imported.game.start.variant.cells
    return said if cells == MOST_CELLS else f"{said} {words('import.cells', cells=cells)}"


def remarks(words: Words, imported: Imported, *, has_buttons: bool) -> list[str]:
    said = [_note(words, note) for note in imported.notes]
    if reading := imported.reading:
        sentences = [f"in_{_way(reading)}"]
        if imported.other:
            sentences.append(f"or_{_way(reading.other)}")
            sentences += [] if has_buttons else [f"write_{_way(reading.other)}"]
        said.insert(0, " ".join(words(f"import.{sentence}") for sentence in sentences))
    return said


def with_other_reading(rows: Rows, words: Words, game: VisibleGame, reading: Reading) -> Rows:
    """In place of Undo and Hint, a button that reads the game's start the other way."""
    tap = Tap(f"reread {reading}", game.owner, game.address)
    button = Button(words(f"button.read_as_{_way(reading.other)}"), tap)
    *upper, last = rows
    return [*upper, [button, last[-1]]]


def _way(reading: Reading) -> str:
    return "rows" if reading.in_rows else "columns"


def _note(words: Words, note: Note) -> str:
    facts = {
        name: Echo(fact) if isinstance(fact, str) else fact for name, fact in note.facts.items()
    }
    return words(f"import_note.{note.code}", **facts)
