"""A pasted or attached text, read as a game."""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from freecell.cards import DECK
from freecell.deals import deal
from freecell.errors import FreeCellError
from freecell.formats import kpatience, pasted, solver_output
from freecell.formats.boards.readings import Reading
from freecell.formats.boards.written_board import WrittenBoard
from freecell.formats.contents import Contents
from freecell.formats.errors import FormatError, Note, quote
from freecell.formats.replay import Replay, replay
from freecell.formats.solutions.written_moves import Dialect, WrittenSolution
from freecell.formats.text import Line, split_lines
from freecell.formats.titles import (
    find_deal,
    holds_play,
    other_solitaire,
    stated_rules,
    states_only_rules,
)
from freecell.game import Game
from freecell.position import Position
from freecell.variants import FORECELL, FREECELL, MOST_CELLS, VARIANTS, Variant

# Each returns None for a text that is not its own.
_FORMATS = (kpatience.recognise, solver_output.recognise, pasted.recognise)


@dataclass(frozen=True, slots=True)
class Imported:
    """`deal` is None for a board, and `dialect` is None where there were no moves.

    `reading` says how the board was taken, if that was in rows or could have been. `other` is
    the start by the other reading, where nothing in the text rules that out.
    """

    game: Game
    deal: int | None
    dialect: Dialect | None
    reading: Reading | None = None
    other: Position | None = None
    notes: tuple[Note, ...] = ()


class _Trial(NamedTuple):
    board: WrittenBoard | None
    solution: WrittenSolution
    outcome: Replay

    @property
    def merit(self) -> tuple[bool, bool, int]:
        """Among trials with no failure and no win, none is better than the first."""
        won, played = self.outcome.merit
        failed = self.outcome.failure is not None
        return won, not failed, played if failed else 0


def read(text: str, variant: Variant, *, max_moves: int = 5000, caption: str = "") -> Imported:
    """Read a board or a deal number, and any moves after it; raise FormatError.

    The game is `variant`, but for what the text says of it. It has at most `max_moves` moves.
    `caption` is what was written beside a file: its title, and its start if it has none.
    """
    lines = split_lines(text)
    filled = [line for line in lines if line.text]
    one_line = all(map(states_only_rules, filled[:-1]))
    try:
        return _import(_with_caption(lines, caption), variant, max_moves)
    except FormatError as error:
        if error.code in {"no_game", "no_start"} and text.lstrip().startswith(("{", "<")):
            raise FormatError("unknown_format", text=quote(filled[0].text)) from None
        # In a text of one line, the column of the board says where to look.
        useless = "line" if one_line or not error.facts.get("line") else "place"
        facts = {name: fact for name, fact in error.facts.items() if name != useless}
        raise FormatError(error.code, **facts) from None


def _recognised(lines: list[Line]) -> Contents:
    return next(found for recognise in _FORMATS if (found := recognise(lines)))


def _with_caption(lines: list[Line], caption: str) -> Contents:
    above = [Line(0, line.raw) for line in split_lines(caption) if line.text]
    if above and all(map(states_only_rules, above)) and lines and lines[0].text:
        return _recognised(above + lines)
    contents = _recognised(lines)
    if above and not contents.boards and contents.deal is None:
        return _recognised(above + lines)
    contents.title[:0] = above
    contents.set_aside += [line for line in above if find_deal([line])]
    return contents


def _import(contents: Contents, variant: Variant, max_moves: int) -> Imported:
    moves = contents.solutions[0].moves
    without_start = FormatError("no_start" if any(move.readable for move in moves) else "no_game")
    if not contents.boards and contents.deal is None:
        raise without_start
    other_game = other_solitaire(contents.title)
    if other_game and not any(move.readable for move in moves):
        raise FormatError("other_game", text=other_game)
    games, with_all_cells = _games(contents, variant)
    boards, notes = _boards(contents, games[0])
    trials = _trials(contents, games, boards, max_moves)
    best = max(trials, key=lambda trial: trial.merit)
    if best.outcome.failure and with_all_cells:
        # People's titles sometimes claim fewer cells than their moves use.
        wins = (t for t in _trials(contents, with_all_cells, boards, max_moves) if t.merit[0])
        if won := next(wins, None):
            best, notes = won, [*notes, Note("more_cells", {"cells": games[0].cells})]
    game, won_it = best.outcome.game, best.merit[0]
    if contents.deal_in_doubt and not won_it:
        raise without_start
    if failure := best.outcome.failure:
        if failure.code == "bad_move" and _is_other_notation(best.solution):
            raise FormatError(
                "unknown_format", line=failure.facts["line"], text=failure.facts["text"]
            )
        raise failure
    if contents.further_games and not won_it:
        raise FormatError("several_games", line=contents.further_games[0].number)
    notes += _likeness(contents, game)
    others = (
        trial.outcome.game.start
        for trial in trials
        if trial.board is not best.board and trial.merit == best.merit
    )
    return Imported(
        game,
        None if best.board else contents.deal,
        best.outcome.dialect,
        best.board.reading if best.board else None,
        next(others, None),
        (*notes, *(best.board.notes if best.board else ()), *_left_out(contents, best)),
    )


def _is_other_notation(solution: WrittenSolution) -> bool:
    """A mistyped move is as long as a move, and stands among others that can be read."""
    first, unread = solution.moves[0], sum(not move.readable for move in solution.moves)
    odd_start = not first.readable and not len("3a") <= len(first.text) <= len("26v4")
    return odd_start or unread > max(len(solution.moves) // 2, 1)


def _likeness(contents: Contents, game: Game) -> list[Note]:
    """ForeCell is dealt unlike the others, so a board can suggest a game that no title names."""
    start = game.start
    if stated_rules(contents.title).variant or start.cards_home or not contents.boards:
        return []
    for other in (FREECELL, FORECELL):
        dealt_alike = [*map(len, start.columns)] == [*map(len, deal(1, other).columns)]
        if dealt_alike and other.deals_to_cells != start.variant.deals_to_cells:
            return [Note("looks_like", {"game": other, "taken": start.variant})]
    return []


def _games(contents: Contents, default: Variant) -> tuple[list[Variant], list[Variant]]:
    """The games to try in turn, and the same with every cell if a title gives them fewer."""
    title = stated_rules(contents.title)
    games = [title.variant or contents.variant or default]
    if not title.variant and contents.solutions[0].by_suit:
        # The output names no game. ForeCell's moves are legal in FreeCell too.
        usual = [game for game in VARIANTS.values() if not game.deals_to_cells]
        games = [game for game in dict.fromkeys([default, *usual]) if not game.twin_foundations]
    cells = contents.cells if title.cells is None else title.cells
    if cells is None:
        kept = [game if game.deals_to_cells else game.with_cells(default.cells) for game in games]
        return kept, []
    try:
        stated = [game.with_cells(cells) for game in games]
    except FreeCellError as reason:
        raise FormatError("bad_cells", line=title.cells_line, cells=cells, reason=reason) from None
    return stated, [game.with_cells(MOST_CELLS) for game in games if cells < MOST_CELLS]


def _boards(contents: Contents, variant: Variant) -> tuple[list[WrittenBoard], list[Note]]:
    """The readings that are left once the title's deal has been compared with them."""
    if contents.deal is None or not contents.boards:
        return contents.boards, []
    dealt = deal(contents.deal, variant)
    closest = max(contents.boards, key=lambda board: board.agreement(dealt))
    if closest.agreement(dealt) > len(DECK) // 2:
        return [closest], []
    untouched = not any(header.cards for header in closest.headers)
    return contents.boards, [Note("other_deal", {"deal": contents.deal})] * untouched


def _trials(
    contents: Contents, games: list[Variant], boards: list[WrittenBoard], max_moves: int
) -> list[_Trial]:
    """Each way to take the text, in the first game in which one of them is legal throughout."""
    trials: list[_Trial] = []
    starts: list[WrittenBoard | None] = [*boards] or [None]
    for game in games:
        for board, solution in product(starts, contents.solutions):
            start = board.position(game) if board else deal(contents.deal or 0, game)
            trials.append(_Trial(board, solution, replay(start, solution, max_moves)))
        if not all(trial.outcome.failure for trial in trials):
            break
    return trials


def _left_out(contents: Contents, best: _Trial) -> list[Note]:
    """Notes on all that could have been part of the game, and is not."""
    notes = []
    unplayed = best.solution.moves[best.outcome.played :]
    if extra := sum(move.readable for move in unplayed):
        notes.append(Note("past_win", {"count": extra}))
    if contents.taken_back:
        notes.append(Note("taken_back", {"count": contents.taken_back}))
    if contents.further_games:
        notes.append(Note("further_games", {"text": quote(contents.further_games[0].text)}))
    lines = [
        *filter(holds_play, contents.title),
        *contents.set_aside,
        *best.solution.set_aside,
        *(Line(move.line, move.text) for move in unplayed if not move.readable),
    ]
    if lines:
        first, *rest = sorted(dict.fromkeys(lines), key=lambda line: line.number)
        facts = {"text": quote(first.text), "more": len(rest)}
        notes.append(Note("set_aside_more" if rest else "set_aside", facts))
    return notes
