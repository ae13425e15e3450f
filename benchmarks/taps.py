"""How many interactions a move takes, along the lines that hints give: python -m benchmarks.taps"""

import argparse
from collections import Counter

from bot.views.play.move_buttons import MoveControls
from bot.views.reply import Choice, Select, Tap
from bot.views.words import words_for
from freecell import solver
from freecell.deals import deal
from freecell.game import opening, position_after
from freecell.intents import parse_move
from freecell.moves import PLACES_BY_NAME
from freecell.rules import is_idle, legal_moves
from freecell.variants import FREECELL, HALFCELL

# The most that a board adds to the menu: Redo, Redo all, Type moves and Review.
OTHER_CHOICES = [Choice("", "other")] * 4


def meaning(position, move):
    """Empty cells are alike, and so are empty columns."""
    target = move.target if position.cards_at(move.target) else move.target.area
    return move.source, move.count, target


def ways(position, words, source=None):
    """How each move is made on the controls: by a button, from the menu, or by two interactions."""
    found = {}
    for row in MoveControls(words, position, Tap).rows(source, after=OTHER_CHOICES):
        for control in row:
            in_menu = isinstance(control, Select)
            for each in control.choices if in_menu else [control.tap]:
                verb, _, rest = each.command.partition(" ")
                if verb == "m":
                    move = parse_move(position, each.command)
                    found[meaning(position, move)] = "menu" if in_menu else "button"
                elif verb == "pick" and source is None:
                    further = ways(position, words, PLACES_BY_NAME[rest])
                    found = dict.fromkeys(further, "two") | found
    return found


def measure(variant, deals):
    mode = variant.default_autoplay
    counts = {name: Counter() for name in ("line", "line, text mode", "legal")}
    natural = 0
    for number in range(1, deals + 1):
        position = opening(deal(number, variant), mode).position
        for move in solver.solve(position, mode, short=True).moves:
            offered, meant = ways(position, words_for()), meaning(position, move)
            counts["line"][offered.get(meant, "more")] += 1
            spoken = ways(position, words_for(spoken=True))
            counts["line, text mode"][spoken.get(meant, "more")] += 1
            legal = (each for each in legal_moves(position) if not is_idle(position, each))
            for each in {meaning(position, each) for each in legal}:
                counts["legal"][offered.get(each, "more")] += 1
            natural += meaning(position, parse_move(position, f"m {move.source}")) == meant
            position = position_after(position, move, mode)
    for name, count in counts.items():
        shares = (f"{way} {count[way] / count.total():.1%}" for way in ("button", "menu", "two"))
        print(
            f"{variant.name}, {name}: {count.total()} moves;",
            *shares,
            f"more {count['more']}",
            sep="  ",
        )
    share = natural / counts["line"].total()
    print(f"{variant.name}, line: one button a place, for its natural move, would make {share:.1%}")
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200)
    deals = parser.parse_args().deals
    for counts in [measure(variant, deals) for variant in (FREECELL, HALFCELL)]:
        line = counts["line"]
        if line["button"] + line["menu"] < 0.9 * line.total() or counts["legal"]["more"]:
            raise SystemExit("Too many moves take more than one interaction.")


if __name__ == "__main__":
    main()
