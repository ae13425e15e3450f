"""How many interactions people's moves take on the controls, and how many moves Finish takes.

python -m benchmarks.taps FILE

FILE holds solutions as `import` reads them, with a blank line between two. The buttons' order was
fitted to every other one, starting with the first, so the figures are for the rest.
"""

import argparse
import re
from collections import Counter
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from bot.views.play.move_buttons import MoveControls
from bot.views.reply import Choice, Select, Tap
from bot.views.words import words_for
from freecell import formats
from freecell.finishing import moves_home, shortest_finish
from freecell.game import position_after
from freecell.intents import parse_move
from freecell.moves import PLACES_BY_NAME
from freecell.rules import is_idle
from freecell.variants import FREECELL, AutoPlay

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


def won_games(file):
    for text in re.split(r"\n\s*\n", file.read_text()):
        with suppress(formats.FormatError):
            game = formats.read(text, FREECELL).game
            if game.position.won:
                yield game


def leftmost_first(position):
    """How many moves it takes to send home whichever card is found first."""
    moves = 0
    while move := next(moves_home(position), None):
        position, moves = position_after(position, move, AutoPlay.SAFE), moves + 1
    return moves


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    games = list(won_games(parser.parse_args().file))[1::2]
    counts, endings = {"pictures": Counter(), "text mode": Counter()}, []
    for game in games:
        for before, step in pairwise(game.steps):
            if not is_idle(before.position, step.move):
                for name, count in counts.items():
                    offered = ways(before.position, words_for(spoken=name == "text mode"))
                    count[offered[meaning(before.position, step.move)]] += 1
        for position in (step.position for step in game.steps):
            if finish := shortest_finish(position, AutoPlay.SAFE):
                endings.append((len(finish), leftmost_first(position)))
                break
    for name, count in counts.items():
        shares = (f"{way} {count[way] / count.total():.1%}" for way in ("button", "menu", "two"))
        print(f"{name}: {count.total()} moves of {len(games)} games;", *shares, sep="  ")
    fewest, plain = map(sum, zip(*endings, strict=True))
    print(f"Finish: {fewest} moves in {len(endings)} endings, where leftmost first takes {plain}")
    if counts["pictures"]["button"] < 0.98 * counts["pictures"].total():
        raise SystemExit("Too few moves are on a button.")


if __name__ == "__main__":
    main()
