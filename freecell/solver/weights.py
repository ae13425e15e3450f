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
        move=(76, 80, 60, 58),
        card_out=(176, 208, 62, 33),
        spread=(-85, -25, 20, 9),
        head=(153, 77, 93, 111),
        blocker=(78, 147, 45, 22),
        blocking_head=(-6, -25, 27, 56),
        own_blocker=(-5, -9, 17, 18),
        own_blocking_head=(8, 2, 59, 8),
        parent_blocker=(22, -34, -29, 73),
        cover_next=(68, 80, 35, 28),
        cover_second=(39, 23, 22, 9),
        cover_third=(8, 6, 3, -1),
        cover_head=(-34, -16, -1, -3),
        low_base=(38, 32, 9, 20),
        column_used=(-30, 16, 28, 56),
        no_column=(-2, 47, 46, 52),
        cell_used=(447, 312, 84, 181),
        cell_rank=(-5, 3, 21, 3),
        one_space=(29, 58, 72, 29),
        no_space=(-18, 105, -27, 142),
        unplayable=(-3, 14, -5, 17),
        digging=(693, 381, 171, 101),
    ),
    "halfcell": _tuning(
        move=(65, 76, 54, 75),
        card_out=(354, 132, 99, 224),
        spread=(-59, -31, 8, 20),
        head=(116, 203, 83, 83),
        blocker=(68, 105, 74, 79),
        blocking_head=(-37, -61, 32, 30),
        own_blocker=(-8, -34, 47, -17),
        own_blocking_head=(4, -11, 5, 27),
        parent_blocker=(30, -57, 35, 38),
        cover_next=(64, 40, 38, 39),
        cover_second=(35, 8, 7, 17),
        cover_third=(11, 9, 3, 5),
        cover_head=(10, -29, -1, 7),
        low_base=(4, 31, -9, 9),
        column_used=(2, 27, 55, 2),
        no_column=(-6, 79, -3, 143),
        cell_used=(175, 142, 124, 186),
        cell_rank=(0, 13, 9, 0),
        one_space=(44, 27, 63, 43),
        no_space=(6, -44, 46, 211),
        unplayable=(21, 47, 5, 15),
        digging=(212, 326, 98, -63),
    ),
    "forecell": _tuning(
        move=(43, 57, 110, 78),
        card_out=(254, 166, 241, 83),
        spread=(-8, -33, 10, 12),
        head=(119, 77, 176, 136),
        blocker=(101, 177, 99, 66),
        blocking_head=(-105, -87, -98, 7),
        own_blocker=(9, 14, 45, -5),
        own_blocking_head=(-9, -12, 29, -5),
        parent_blocker=(-56, 1, 47, 27),
        cover_next=(84, 48, 37, 42),
        cover_second=(40, -4, 20, 18),
        cover_third=(12, -3, -31, -2),
        cover_head=(-25, -35, 32, -24),
        low_base=(7, -1, -10, 15),
        column_used=(-83, -20, 144, 101),
        no_column=(-11, 27, 86, 10),
        cell_used=(280, 221, 259, 269),
        cell_rank=(15, 3, 3, 5),
        one_space=(37, -1, 27, 33),
        no_space=(83, 30, 88, 116),
        unplayable=(-13, 4, 2, 3),
        digging=(606, 255, 15, 154),
    ),
    "bakers": _tuning(
        move=(154, 6, 48, 3),
        card_out=(-2, 83, -7, 44),
        spread=(-40, 8, 17, 41),
        head=(311, 128, 164, 97),
        blocker=(77, 52, 10, 5),
        blocking_head=(-70, -1, 54, 27),
        own_blocker=(14, -11, -5, 9),
        own_blocking_head=(26, 27, 7, -20),
        parent_blocker=(163, 50, 26, 64),
        cover_next=(59, 49, 56, 43),
        cover_second=(7, 36, 12, 6),
        cover_third=(1, 9, -5, -1),
        cover_head=(-1, -7, -2, -7),
        low_base=(20, 36, 6, 15),
        column_used=(6, -30, -49, -9),
        no_column=(31, 30, 21, 119),
        cell_used=(133, 108, 187, 145),
        cell_rank=(25, -10, 22, 7),
        one_space=(60, 23, 51, 37),
        no_space=(33, 78, 93, 224),
        unplayable=(29, 7, 7, 17),
        digging=(356, 363, 18, -8),
    ),
}
