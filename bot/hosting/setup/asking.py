"""Questions in the terminal."""

import sys
import textwrap
from collections.abc import Callable
from pathlib import Path

import typer


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def program() -> str:
    """As the host typed it, since it is seldom on their PATH."""
    return sys.argv[0] if Path(sys.argv[0]).stem == "freecell-bot" else "freecell-bot"


def heading(text: str) -> None:
    typer.secho(f"\n{text}", bold=True)


def say(text: str) -> None:
    """A link stays whole, so that it can be copied."""
    for line in text.split("\n"):
        indent = " " * (len(line) - len(line.lstrip(" -")))
        wrapped = textwrap.wrap(
            line, 80, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
        )
        typer.echo("\n".join(wrapped))


def secret(question: str) -> str:
    """Without what is often copied along with it: its setting's name, quotes, or `Bot`."""
    pasted: str = typer.prompt(f"{question} (it stays hidden)", hide_input=True)
    words = pasted.rpartition("=")[2].replace('"', " ").replace("'", " ").split()
    return words[-1] if words else ""


def until_mended(fault: Callable[[], str | None]) -> bool:
    """False if the host gives up."""
    while advice := fault():
        say(advice)
        if not typer.confirm("Check again?", default=True):
            return False
    return True
