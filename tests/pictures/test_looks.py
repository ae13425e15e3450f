from itertools import combinations, product

import numpy as np
import pytest

from freecell import deal
from render import THEMES, Look, draw_board
from render.parts.palette import TINTS, Ink
from tests.pictures.reading import board, colour, column
from tests.tables import table

LOOKS = [Look(*choice) for choice in product(THEMES, (False, True), (False, True))]
# Viénot, Brettel and Mollon's projections, on linear RGB.
VISIONS = {
    "typical or greyscale": np.eye(3),
    "protanopia": np.array([[0.11238, 0.88762, 0], [0.11238, 0.88762, 0], [0.004, -0.004, 1]]),
    "deuteranopia": np.array([[0.29275, 0.70725, 0], [0.29275, 0.70725, 0], [-0.0223, 0.0223, 1]]),
}


def luminance(rgb, vision=VISIONS["typical or greyscale"]):
    share = np.array(rgb) / 255
    linear = np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)
    return np.clip(vision @ linear, 0, 1) @ (0.2126, 0.7152, 0.0722)


def lightness(rgb, vision):
    """CIE L*, from 0 to 100."""
    light = luminance(rgb, vision)
    return 116 * light ** (1 / 3) - 16 if light > 0.008856 else 903.3 * light


def contrast(first, second):
    darker, lighter = sorted((luminance(first), luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def suit_colours(look):
    """Clubs, diamonds, hearts and spades, from the middle of the large pips."""
    pixels = board(table("AC", "AD", "AH", "AS"), look=look)
    return [column(pixels, slot)[75, 54].astype(int) for slot in range(4)]


def test_every_look_is_a_different_picture():
    assert len({draw_board(deal(1), look=look) for look in LOOKS}) == 16


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_words_stand_out_on_the_lightest_felt(look):
    for ink in (Ink.TEXT, Ink.SOFT):
        assert contrast(colour(ink, look), colour(1, look)) >= 4


def test_an_unknown_theme_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="green, blue, wine, night"):
        Look("pink")


@pytest.mark.parametrize("high_contrast", [False, True])
@pytest.mark.parametrize("vision", VISIONS)
def test_four_colours_fall_into_a_light_pair_and_a_dark_pair(vision, high_contrast):
    colours = suit_colours(Look(four_colour=True, high_contrast=high_contrast))
    assert all(np.linalg.norm(a - b) > 70 for a, b in combinations(colours, 2))
    clubs, diamonds, hearts, spades = (lightness(rgb, VISIONS[vision]) for rgb in colours)
    between = min(diamonds, hearts) - max(clubs, spades)
    assert between > 18
    assert between > max(abs(diamonds - hearts), abs(clubs - spades))


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_print_and_words_stand_out(look):
    faces = [colour(face, look) for face in (Ink.FACE, *TINTS.values())]
    for ink, face in product(suit_colours(look), faces):
        assert contrast(ink, face) >= 3
    for ink, ground in product((Ink.TEXT, Ink.SOFT), (Ink.FELT, Ink.TRAY, Ink.DARK)):
        least = 12 if look.high_contrast else 4.5
        assert contrast(colour(ink, look), colour(ground, look)) >= least
    for ink in TINTS:
        least = 4.5 if look.high_contrast else 2.7
        assert contrast(colour(ink, look), colour(Ink.FELT, look)) >= least
