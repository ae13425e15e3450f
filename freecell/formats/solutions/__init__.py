"""The ways to write moves."""

from freecell.formats.solutions import move_table, named_cards, packed, sentences, standard, typed
from freecell.formats.solutions.written_moves import MoveNotation, WrittenSolution
from freecell.formats.text import Line

# Notations whose moves cannot be mistaken for a title or a board.
_DISTINCT = (sentences.NOTATION, move_table.NOTATION, named_cards.NOTATION, typed.NOTATION)
# What may part the first two moves, the number of the second included.
_BETWEEN = " \t,;=2.):"


def split_off_distinct(lines: list[Line]) -> tuple[list[Line], list[Line], MoveNotation | None]:
    """The lines before the first move in a distinct notation, the rest, and that notation."""
    for index, line in enumerate(lines):
        for notation in _DISTINCT:
            match = notation.pattern.search(line.raw)
            if match is None:
                continue
            before = line.part(0, match.start())
            numbering = before.text in {"", "1.", "1)", "1:"}
            # One move in the midst of a sentence is part of a title.
            ends_text = not line.part(match.end()).text and index == len(lines) - 1
            following = notation.pattern.search(line.raw, match.end())
            in_a_list = following and not line.raw[match.end() : following.start()].strip(_BETWEEN)
            if numbering or ends_text or in_a_list:
                head = lines[:index] if numbering else [*lines[:index], before]
                return head, [line.part(match.start()), *lines[index + 1 :]], notation
    return lines, [], None


def read_short(lines: list[Line], *, explicit: bool) -> WrittenSolution:
    """Moves of two characters each. `explicit`: the text says that every move is written."""
    return packed.recognise(lines) or standard.recognise(lines, explicit=explicit)
