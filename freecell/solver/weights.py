"""Each game's weights, as `python -m benchmarks.solver.tune GAME` prints them."""

from freecell.solver.kernel.layout import Weights
from freecell.solver.nearest import nearest_game
from freecell.solver.stages import Tuning
from freecell.variants import Variant


def _tuning(**rows: tuple[int, ...]) -> Tuning:
    """A row for each feature of `Weights`, and a column for each role of `Tuning`."""
    columns = zip(*(rows[feature] for feature in Weights._fields), strict=True)
    return Tuning(*(Weights(*column) for column in columns))


def tuning_for(variant: Variant) -> Tuning:
    """Any rules can use any weights, which steer a search and prove nothing."""
    return TUNINGS[nearest_game(variant)]


TUNINGS = {
    "freecell": _tuning(
        move=(76, 80, 60, 58, 0),
        card_out=(176, 208, 62, 33, 25),
        spread=(-85, -25, 20, 9, 10),
        head=(153, 77, 93, 111, 144),
        blocker=(78, 147, 45, 22, 20),
        blocking_head=(-6, -25, 27, 56, 137),
        own_blocker=(-5, -9, 17, 18, -21),
        own_blocking_head=(8, 2, 59, 8, 0),
        parent_blocker=(22, -34, -29, 73, 9),
        cover_next=(68, 80, 35, 28, 39),
        cover_second=(39, 23, 22, 9, 9),
        cover_third=(8, 6, 3, -1, 3),
        cover_head=(-34, -16, -1, -3, -11),
        low_base=(38, 32, 9, 20, 18),
        column_used=(-30, 16, 28, 56, 123),
        no_column=(-2, 47, 46, 52, 60),
        cell_used=(447, 312, 84, 181, 164),
        cell_rank=(-5, 3, 21, 3, 6),
        one_space=(29, 58, 72, 29, 15),
        no_space=(-18, 105, -27, 142, 305),
        unplayable=(-3, 14, -5, 17, 17),
        digging=(693, 381, 171, 101, 0),
    ),
    "halfcell": _tuning(
        move=(65, 76, 54, 75, 0),
        card_out=(354, 132, 99, 224, 215),
        spread=(-59, -31, 8, 20, -24),
        head=(116, 203, 83, 83, 154),
        blocker=(68, 105, 74, 79, 82),
        blocking_head=(-37, -61, 32, 30, 2),
        own_blocker=(-8, -34, 47, -17, -29),
        own_blocking_head=(4, -11, 5, 27, 47),
        parent_blocker=(30, -57, 35, 38, -16),
        cover_next=(64, 40, 38, 39, 43),
        cover_second=(35, 8, 7, 17, 24),
        cover_third=(11, 9, 3, 5, 9),
        cover_head=(10, -29, -1, 7, 10),
        low_base=(4, 31, -9, 9, 17),
        column_used=(2, 27, 55, 2, -11),
        no_column=(-6, 79, -3, 143, 123),
        cell_used=(175, 142, 124, 186, 189),
        cell_rank=(0, 13, 9, 0, -4),
        one_space=(44, 27, 63, 43, 37),
        no_space=(6, -44, 46, 211, 209),
        unplayable=(21, 47, 5, 15, 30),
        digging=(212, 326, 98, -63, 0),
    ),
    "forecell": _tuning(
        move=(43, 57, 110, 78, 0),
        card_out=(254, 166, 241, 83, 55),
        spread=(-8, -33, 10, 12, 29),
        head=(119, 77, 176, 136, 125),
        blocker=(101, 177, 99, 66, 79),
        blocking_head=(-105, -87, -98, 7, 23),
        own_blocker=(9, 14, 45, -5, 1),
        own_blocking_head=(-9, -12, 29, -5, -7),
        parent_blocker=(-56, 1, 47, 27, 10),
        cover_next=(84, 48, 37, 42, 26),
        cover_second=(40, -4, 20, 18, 8),
        cover_third=(12, -3, -31, -2, 1),
        cover_head=(-25, -35, 32, -24, -14),
        low_base=(7, -1, -10, 15, 23),
        column_used=(-83, -20, 144, 101, 26),
        no_column=(-11, 27, 86, 10, 19),
        cell_used=(280, 221, 259, 269, 253),
        cell_rank=(15, 3, 3, 5, 2),
        one_space=(37, -1, 27, 33, 27),
        no_space=(83, 30, 88, 116, 112),
        unplayable=(-13, 4, 2, 3, 11),
        digging=(606, 255, 15, 154, 0),
    ),
    "bakers": _tuning(
        move=(154, 6, 48, 3, 0),
        card_out=(-2, 83, -7, 44, -1),
        spread=(-40, 8, 17, 41, 88),
        head=(311, 128, 164, 97, 177),
        blocker=(77, 52, 10, 5, 16),
        blocking_head=(-70, -1, 54, 27, 45),
        own_blocker=(14, -11, -5, 9, 7),
        own_blocking_head=(26, 27, 7, -20, -34),
        parent_blocker=(163, 50, 26, 64, 42),
        cover_next=(59, 49, 56, 43, 51),
        cover_second=(7, 36, 12, 6, 8),
        cover_third=(1, 9, -5, -1, -7),
        cover_head=(-1, -7, -2, -7, -11),
        low_base=(20, 36, 6, 15, 13),
        column_used=(6, -30, -49, -9, -26),
        no_column=(31, 30, 21, 119, 253),
        cell_used=(133, 108, 187, 145, 213),
        cell_rank=(25, -10, 22, 7, 1),
        one_space=(60, 23, 51, 37, 52),
        no_space=(33, 78, 93, 224, 261),
        unplayable=(29, 7, 7, 17, 37),
        digging=(356, 363, 18, -8, 0),
    ),
}
