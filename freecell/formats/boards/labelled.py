"""A label before each column: `cascade:`, `Column 3:` or `3.`."""

import re

from freecell.formats.boards.headers import marks_empty
from freecell.formats.boards.written_board import BoardText, WrittenBoard
from freecell.formats.errors import FormatError, Note, quote
from freecell.formats.text import Line, Word
from freecell.moves import COLUMNS

LABEL = re.compile(
    r"""(?<!\S)(?:
        (?:cascade|column|col\.?|stack|pile|tableau(?=[ ]?[0-9])|spalte|columna)
        [ ]?\#?(?P<named>[0-9]{1,2})?[ ]?:
      | [ct]?(?P<bare>[0-9])[:.)](?!\S)
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def recognise(text: BoardText) -> list[WrittenBoard]:
    lines = text.filled
    labels = [match for line in lines if (match := LABEL.match(line.text))]
    if not labels:
        return []
    if len(labels) < len(lines):
        bare = next(line for line in lines if not LABEL.match(line.text))
        raise FormatError("bad_label", line=bare.number, text=quote(bare.text))
    # Some programs leave out empty columns, which a deal does not have.
    in_play = any(header.cards for header in text.headers)
    if len(lines) > len(COLUMNS) or (len(lines) < len(COLUMNS) and not in_play):
        raise FormatError("wrong_columns", line=lines[-1].number, count=len(lines))
    numbers = [label["named"] or label["bare"] for label in labels]
    first = 0 if "0" in numbers else 1
    columns: dict[int, tuple[Word, ...]] = {}
    for index, (line, label, number) in enumerate(zip(lines, labels, numbers, strict=True)):
        slot = int(number) - first if number else index
        if slot in columns or not 0 <= slot < len(COLUMNS):
            raise FormatError("bad_label", line=line.number, text=quote(line.text))
        words = Line(line.number, line.text[label.end() :]).words
        columns[slot] = tuple(Word(line.number, word) for word in words if not marks_empty(word))
    added = len(COLUMNS) - len(columns)
    notes = (Note("columns_added", {"count": len(columns)}),) if added else ()
    piles = tuple(columns.get(slot, ()) for slot in range(len(COLUMNS)))
    return [WrittenBoard(text.headers, piles, notes=notes)]
