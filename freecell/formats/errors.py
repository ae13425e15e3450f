"""Refusals, and notes on what a successful import left out."""

from dataclasses import dataclass

from freecell.errors import FreeCellError

_LONGEST_QUOTE = 40


class FormatError(FreeCellError):
    """The text is not a game. The package's docstring lists the codes and their facts."""


@dataclass(frozen=True, slots=True)
class Note:
    """Something to tell the player. The package's docstring lists the codes and their facts."""

    code: str
    facts: dict[str, object]


def quote(text: str) -> str:
    """As much of the input as a refusal or a note should repeat."""
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"
