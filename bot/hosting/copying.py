"""The `copy` and `backup` commands."""

import asyncio
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer
from rich.console import Console
from rich.progress import Progress

from data.engines import Address, copying, parse_address
from data.errors import StoreError


def copy_saves(source_text: str, target_text: str) -> None:
    source, target = parse_address(source_text), parse_address(target_text)
    with _tidy_when_stopped(), _progress_bar() as progress:
        rows = asyncio.run(copying.copy(source, target, progress))
    typer.echo(
        f"Copied {source} to {target}, and verified it. "
        f"Players: {rows['players']:,}. Games: {rows['games']:,}. Rows: {sum(rows.values()):,}.\n"
        "To use the copy, set FREECELL_DB to it."
    )


def back_up(source: Address, target_text: str, *, force: bool) -> None:
    file = parse_address(target_text)
    if not isinstance(file, Path):
        raise StoreError("A backup is a file. To fill another database, use: freecell-bot copy")
    with _tidy_when_stopped(), _progress_bar() as progress:
        asyncio.run(copying.backup(source, file, progress, force=force))
    typer.echo(f"Backed up {source} to {file}.")


@contextmanager
def _tidy_when_stopped() -> Iterator[None]:
    """SIGTERM acts as Ctrl+C does, so that a half-made copy of players' data is deleted."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def _progress_bar() -> Iterator[copying.Progress]:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Copying and verifying", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
