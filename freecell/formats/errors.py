"""The one error of this package."""

from freecell.errors import FreeCellError

_LONGEST_QUOTE = 40


class FormatError(FreeCellError):
    """The text is not a game. The package's docstring lists the codes and their facts."""


def quote(text: str) -> str:
    """As much of the input as a refusal should repeat."""
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"
