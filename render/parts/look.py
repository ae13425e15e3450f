"""What a player can choose about the pictures."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple


class Theme(NamedTuple):
    """Colours as 0xRRGGBB. The table's other shades are mixed from these."""

    felt: int
    dark: int
    light: int


THEMES: Mapping[str, Theme] = MappingProxyType(
    {
        "green": Theme(felt=0x166544, dark=0x07261A, light=0xBFE6CF),
        "blue": Theme(felt=0x1B4F86, dark=0x091C35, light=0xC3DAF5),
        "wine": Theme(felt=0x6E1F38, dark=0x2A0914, light=0xF2CBD4),
        "night": Theme(felt=0x262B38, dark=0x0C0E14, light=0xBFC6D9),
    }
)


@dataclass(frozen=True, slots=True)
class Look:
    """`theme` is "green", "blue", "wine" or "night"; any other raises ValueError.

    `mark_next` marks the cards that the foundations want next, wherever they lie.
    """

    theme: str = "green"
    four_colour: bool = False
    high_contrast: bool = False
    mark_next: bool = False

    def __post_init__(self) -> None:
        if self.theme not in THEMES:
            raise ValueError(f"{self.theme!r} is not one of the themes: {', '.join(THEMES)}")


DEFAULT_LOOK = Look()
