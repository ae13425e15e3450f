"""Writing settings to `.env`."""

import os
from pathlib import Path

import dotenv
import typer

from bot.config import SetupError

_FILE = Path(".env")


def save(name: str, value: str) -> None:
    """The file is left readable by its owner alone, with its other lines as they were."""
    try:
        _FILE.touch(mode=0o600)
        _FILE.chmod(0o600)
        # Docker would take quotes for part of the value.
        dotenv.set_key(_FILE.resolve(), name, value, quote_mode="never")
    except OSError as error:
        raise SetupError(f"Cannot write {_FILE.resolve()}: {error.strerror}.") from None
    typer.echo(f"Saved {name} in {_FILE.resolve()}.")
    if os.environ.get(name, "") not in {"", value}:
        raise SetupError(
            f"{name} is also set in the environment, which overrides .env. Unset it there, and "
            "run freecell-bot setup again."
        )


def keep_private() -> None:
    """For a file that was made by hand, and that holds the token already."""
    if _FILE.is_file() and os.access(_FILE, os.W_OK):
        _FILE.chmod(0o600)
