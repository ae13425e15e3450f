"""Solving deals or a board file."""

import gc
import json
import re
import sys
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from bot.config import SetupError
from bot.terminal.parallel import in_order
from freecell import formats, solver
from freecell.deals import LAST_DEAL, deal
from freecell.errors import FreeCellError
from freecell.game import opening, position_after
from freecell.notation import format_move
from freecell.position import Position
from freecell.variants import AutoPlay, Variant

# Enough plain solves to outweigh the cost of handing them to another process.
_DEALS_PER_TASK = 100
_RANGE = re.compile(r"\s*#?([0-9]{1,20})\s*(?:-\s*#?([0-9]{1,20})\s*)?")


@dataclass(frozen=True, slots=True)
class SolveOptions:
    """`cells` and `autoplay` are the game's own if None."""

    cells: int | None
    autoplay: AutoPlay | None
    short: bool
    deep: bool
    as_json: bool


class _Answer(NamedTuple):
    verdict: solver.Verdict
    text: str


def deal_ranges(text: str) -> list[range]:
    ranges = []
    for part in text.split(","):
        match = _RANGE.fullmatch(part)
        if match is None:
            raise SetupError(f"Cannot read {part!r} in --deals. Write it like 1-100,617.")
        first, last = int(match[1]), int(match[2] or match[1])
        if not 1 <= first <= last <= LAST_DEAL:
            raise SetupError(
                f"--deals {part}: deals run from 1 to {LAST_DEAL}, the lower one first."
            )
        ranges.append(range(first, last + 1))
    return ranges


def solve_deals(text: str, variant: Variant, options: SolveOptions) -> None:
    ranges = deal_ranges(text)
    if options.cells is not None:
        try:
            variant = variant.with_cells(options.cells)
        except FreeCellError as error:
            raise SetupError(f"--cells {options.cells}: {_explained(error)}") from None
    total = sum(map(len, ranges))
    size = 1 if options.short or options.deep else _DEALS_PER_TASK
    tasks = (each[first : first + size] for each in ranges for first in range(0, len(each), size))
    _start_solver(deal(1, variant), options)
    with in_order(partial(_answer_deals, variant, options), tasks, total // size) as answers:
        verdicts = _print_all(answers, total)
    if total > 1 and not options.as_json:
        summary = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in solver.Verdict)
        Console(stderr=True).print(summary)


def solve_file(path: Path, variant: Variant, options: SolveOptions) -> None:
    """From the position that `import` would reach; `-` is standard input."""
    from bot.views.play import beginnings
    from bot.views.words import words_for

    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as source:
            data = source.read(formats.MAX_BYTES + 1)
        if len(data) > formats.MAX_BYTES:
            raise formats.FormatError("too_large", limit=formats.MAX_BYTES)
        imported = formats.read(formats.decode(data), variant)
        position = imported.game.position
        if options.cells is not None:
            position = position.with_cells(options.cells)
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from None
    except FreeCellError as error:
        raise SetupError(f"{path}: {_explained(error)}") from None
    for remark in beginnings.remarks(words_for(), imported, has_buttons=False):
        print(f"{path}: {remark}", file=sys.stderr)  # noqa: T201
    _start_solver(position, options)
    _print_all([[_answer(imported.deal, position, options)]], 1)


def _explained(error: FreeCellError) -> str:
    # The views are imported only where needed: they take as long as hundreds of deals.
    from bot.views.refusals import explain
    from bot.views.words import words_for

    return explain(words_for(), error)


def _progress() -> Progress:
    console = Console(stderr=True)
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not console.is_terminal,
    )


def _start_solver(position: Position, options: SolveOptions) -> None:
    # Nothing that loads now becomes garbage, and searching it for some takes a fifth of start-up.
    gc.disable()
    with _progress() as progress:
        progress.add_task("Starting the solver (the first time, it compiles)", total=None)
        # The first search of a game builds its tables, which is start-up too.
        solver.solve(position, options.autoplay or position.variant.default_autoplay, quick=True)
    gc.freeze()
    gc.enable()


def _print_all(batches: Iterable[list[_Answer]], total: int) -> Counter[solver.Verdict]:
    verdicts: Counter[solver.Verdict] = Counter()
    with _progress() as progress:
        bar = progress.add_task("Solving", total=total)
        for answers in batches:
            print("\n".join(answer.text for answer in answers), flush=True)  # noqa: T201
            verdicts.update(answer.verdict for answer in answers)
            progress.advance(bar, len(answers))
    return verdicts


def _answer_deals(variant: Variant, options: SolveOptions, numbers: range) -> list[_Answer]:
    autoplay = options.autoplay or variant.default_autoplay
    return [
        _answer(number, opening(deal(number, variant), autoplay).position, options)
        for number in numbers
    ]


def _answer(number: int | None, position: Position, options: SolveOptions) -> _Answer:
    autoplay = options.autoplay or position.variant.default_autoplay
    solver.prepare()
    began = time.thread_time()
    solution = solver.solve(
        position, autoplay, short=options.short, deep=options.deep, replay=False
    )
    ms = round((time.thread_time() - began) * 1000, 3)
    moves = _commands(position, solution, autoplay)
    if options.as_json:
        result = {"deal": number, "verdict": solution.verdict.value, "moves": moves, "ms": ms}
        return _Answer(solution.verdict, json.dumps(result))
    return _Answer(solution.verdict, _sentence(number, solution, moves, ms))


def _commands(position: Position, solution: solver.Solution, autoplay: AutoPlay) -> list[str]:
    """Writing the line out is also its replay through the readable rules."""
    commands = []
    for move in solution.moves:
        commands.append(format_move(position, move))
        position = position_after(position, move, autoplay)
    if solution.verdict is solver.Verdict.WINNABLE and not position.won:
        raise AssertionError("the solver's line does not win")
    return commands


def _sentence(number: int | None, solution: solver.Solution, moves: list[str], ms: float) -> str:
    heading = f"{'Board' if number is None else f'#{number}'}: {solution.verdict}"
    if not moves:
        return f"{heading} ({ms:.1f} ms)"
    chained = ", ".join(move.removeprefix("m ") for move in moves)
    return f"{heading} in {len(moves)} moves ({ms:.1f} ms)\nm {chained}"
