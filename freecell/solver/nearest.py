"""Which measured game stands for a set of rules."""

from freecell.variants import BAKERS, FORECELL, FREECELL, HALFCELL, Variant


def nearest_game(variant: Variant) -> str:
    """The key of the game whose weights and bands of difficulty suit these rules best."""
    if variant.builds_in_suit:
        return BAKERS.key
    if variant.twin_foundations:
        return HALFCELL.key
    return FORECELL.key if variant.kings_only else FREECELL.key
