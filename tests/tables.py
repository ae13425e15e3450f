"""Positions for tests: written out, or reached by seeded random play."""

import random

from freecell.cards import DECK, Card
from freecell.deals import deal
from freecell.game import Game
from freecell.position import Position, empty_foundations, foundation_wants
from freecell.rules import legal_moves
from freecell.variants import FREECELL, AutoPlay


def cards(text):
    return tuple(Card.parse(word) for word in text.split())


def table(*columns, cells="", home=None, variant=FREECELL):
    """Columns as `"8H 7S"`, cells as `"- QD"`, home as pile heights. Cards may be missing."""
    piles = tuple(cards(column) for column in columns) + ((),) * (8 - len(columns))
    held = [None if word == "-" else Card.parse(word) for word in cells.split()]
    used = {card for pile in piles for card in pile} | set(held)
    foundations = list(empty_foundations(variant))
    for pile, height in enumerate(home or ()):
        for level in range(height):
            wanted = foundation_wants(variant.twin_foundations, pile, level)
            card = next(card for card in DECK if wanted.matches(card) and card not in used)
            used.add(card)
            foundations[pile] += (card,)
    return Position(variant, piles, (*held, *[None] * (4 - len(held))), tuple(foundations))


def random_game(seed, variant=FREECELL, autoplay=AutoPlay.SAFE, moves=30, number=None):
    """Deal `number`, or `seed`, after that many random legal moves, or fewer if it gets stuck."""
    chance = random.Random(seed)
    game = Game.begin(deal(number or seed, variant), autoplay)
    while game.moves < moves and (options := legal_moves(game.position)):
        game = game.play(chance.choice(options), autoplay)
    return game


def endgame(seed, variant=FREECELL, left=12, columns=3, cells=3):
    """A whole deck with `left` cards out, shuffled into few columns and some full cells."""
    chance = random.Random(seed)
    foundations = [list(pile) for pile in empty_foundations(variant)]
    out = list(DECK)
    chance.shuffle(out)
    while len(out) > left:
        pile = chance.randrange(len(foundations))
        wanted = foundation_wants(variant.twin_foundations, pile, len(foundations[pile]))
        if wanted:
            card = next(card for card in out if wanted.matches(card))
            out.remove(card)
            foundations[pile].append(card)
    held = [out.pop() for _ in range(cells)]
    piles = [tuple(out[slot::columns]) for slot in range(columns)] + [()] * (8 - columns)
    return Position(
        variant, tuple(piles), (*held, *[None] * (4 - cells)), tuple(map(tuple, foundations))
    )
