"""A game's rules in words, put together from its rules value."""

from bot.views.words import Words
from freecell.variants import Variant


def rules_text(words: Words, variant: Variant) -> str:
    keys = [
        "twin_foundations" if variant.twin_foundations else "suit_foundations",
        *(["cells_start_full"] if variant.deals_to_cells else []),
        "builds_in_suit" if variant.builds_in_suit else "builds_alternating",
        "kings_only" if variant.kings_only else "any_card",
        "cells" if variant.cells else "no_cells",
        "common",
    ]
    facts = {"cells": variant.cells, "mode": variant.default_autoplay}
    return "\n".join([f"**{words.show(variant)}**", *(words(f"rules.{k}", **facts) for k in keys)])
