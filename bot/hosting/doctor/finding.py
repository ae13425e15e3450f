"""One line of the doctor's report."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """A note is something that play can do without; a FAIL makes the exit code 1."""

    state: Literal["ok", "note", "FAIL"]
    subject: str
    advice: str

    def __str__(self) -> str:
        return f"{self.state:<4}  {self.subject:<8}  {self.advice}"
