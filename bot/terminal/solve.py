"""Solving deals or a board file."""

import json
import re
import sys
import time
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from bot.config import SetupError
from bot.views.refusals import explain
from bot.views.words import words_for
from freecell import formats, solver
from freecell.deals import LAST_DEAL, deal
from freecell.errors import FreeCellError
from freecell.game import opening, play
from freecell.notation import format_move
from freecell.position import Position
from freecell.variants import AutoPlay, Variant

_RANGE = re.compile(r"\s*#?([0-9]{1,20})\s*(?:-\s*#?([0-9]{1,20})\s*)?")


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


def solve_deals(
    text: str, variant: Variant, mode: AutoPlay | None, *, short: bool, as_json: bool
) -> None:
    ranges, autoplay = deal_ranges(text), mode or variant.default_autoplay
    positions = ((n, opening(deal(n, variant), autoplay).position) for n in chain(*ranges))
    _solve_all(positions, sum(map(len, ranges)), autoplay, short=short, as_json=as_json)


def solve_file(
    path: Path, variant: Variant, mode: AutoPlay | None, *, short: bool, as_json: bool
) -> None:
    """From the position that `import` would reach; `-` is standard input."""
    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as source:
            imported = formats.read(formats.decode(source.read(formats.MAX_BYTES + 1)), variant)
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from None
    except FreeCellError as error:
        raise SetupError(f"{path}: {explain(words_for(), error)}") from None
    position = imported.game.position
    autoplay = mode or position.variant.default_autoplay
    _solve_all([(imported.deal, position)], 1, autoplay, short=short, as_json=as_json)


def _solve_all(
    positions: Iterable[tuple[int | None, Position]],
    total: int,
    autoplay: AutoPlay,
    *,
    short: bool,
    as_json: bool,
) -> None:
    console = Console(stderr=True)
    verdicts: Counter[str] = Counter()
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not console.is_terminal,
    ) as progress:
        bar = progress.add_task("Starting the solver (the first time, it compiles)", total=None)
        solver.prepare()
        progress.update(bar, description="Solving", total=total)
        for number, position in positions:
            if not verdicts:
                # The first search of a game builds its tables, which is start-up too.
                solver.solve(position, autoplay, quick=True)
            began = time.thread_time()
            solution = solver.solve(position, autoplay, short=short, replay=False)
            ms = round((time.thread_time() - began) * 1000, 3)
            moves = _commands(position, solution, autoplay)
            result = {"deal": number, "verdict": solution.verdict.value, "moves": moves, "ms": ms}
            line = json.dumps(result) if as_json else _sentence(number, solution, moves, ms)
            print(line, flush=True)  # noqa: T201
            verdicts[solution.verdict] += 1
            progress.advance(bar)
    if total > 1 and not as_json:
        console.print(", ".join(f"{verdicts[verdict]} {verdict}" for verdict in solver.Verdict))


def _commands(position: Position, solution: solver.Solution, autoplay: AutoPlay) -> list[str]:
    """Writing the line out is also its replay through the readable rules."""
    commands = []
    for move in solution.moves:
        commands.append(format_move(position, move))
        position = play(position, move, autoplay).position
    if solution.verdict is solver.Verdict.WINNABLE and not position.won:
        raise AssertionError("the solver's line does not win")
    return commands


def _sentence(number: int | None, solution: solver.Solution, moves: list[str], ms: float) -> str:
    heading = f"{'Board' if number is None else f'#{number}'}: {solution.verdict}"
    if not moves:
        return f"{heading} ({ms:.1f} ms)"
    chained = ", ".join(move.removeprefix("m ") for move in moves)
    return f"{heading} in {len(moves)} moves ({ms:.1f} ms)\nm {chained}"
