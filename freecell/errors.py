"""Refusals carry a code and facts; wording them is the application's job."""


class FreeCellError(ValueError):
    """`code` names the cause, and `facts` holds the cards, places and numbers involved."""

    def __init__(self, code: str, /, **facts: object) -> None:
        details = ", ".join(f"{name}={value}" for name, value in facts.items())
        super().__init__(f"{code}: {details}" if details else code)
        self.code = code
        self.facts = facts


class UnreadableMoveError(FreeCellError):
    """The text is not a move in any position."""


class IllegalMoveError(FreeCellError):
    """The rules forbid the move in this position."""
