"""What is said about an import: what was read, how, and what was left out."""

from bot.service.visibility import VisibleGame
from bot.views.reply import Button, Rows, Tap
from bot.views.words import Echo, Words
from freecell.formats import Imported, Note, Reading
from freecell.variants import MOST_CELLS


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
    tap = Tap(f"reread {reading}", game.owner, game.id, game.version)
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
