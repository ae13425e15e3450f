"""The page's rules against `freecell`'s, under Node."""

import random
from collections import Counter
from itertools import chain, cycle, product

from bot.web import boards
from freecell.cards import DECK, SUIT_LETTERS
from freecell.errors import IllegalMoveError
from freecell.finishing import shortest_finish
from freecell.game import play
from freecell.intents import resolve
from freecell.moves import HOME, SOURCES, Move
from freecell.notation import Intent
from freecell.position import Position, empty_foundations, foundation_wants
from freecell.rules import apply_move, builds_on, is_stuck, legal_moves
from freecell.runs import single_moves
from freecell.variants import MOST_CELLS, VARIANTS, AutoPlay
from tests.page.node import call
from tests.tables import endgame

POSITIONS = 100_000
LINE = 20
GAMES = [
    (variant.with_cells(cells), mode)
    for variant in VARIANTS.values()
    for cells in ([variant.cells] if variant.deals_to_cells else range(MOST_CELLS + 1))
    for mode in AutoPlay
]


def any_position(chance, variant):
    """At any stage of a game, with runs and empty columns, which play from a deal seldom gives."""
    left, homes = chance.sample(DECK, len(DECK)), [[] for _ in empty_foundations(variant)]
    for _ in range(chance.randrange(48)):
        pile = chance.randrange(len(homes))
        if wanted := foundation_wants(variant.twin_foundations, pile, len(homes[pile])):
            homes[pile].append(next(filter(wanted.matches, left)))
            left.remove(homes[pile][-1])
    cells = [left.pop() if chance.random() < 0.5 else None for _ in range(variant.cells)]
    columns = [[] for _ in range(8)]
    used = chance.sample(columns, chance.randint(5, 8))
    while left:
        column = chance.choice(used)
        fitting = (card for card in left if column and builds_on(variant, card, column[-1]))
        column.append(next(fitting, left[0]) if chance.random() < 0.6 else left[0])
        left.remove(column[-1])
    return Position(variant, tuple(map(tuple, columns)), tuple(cells), tuple(map(tuple, homes)))


def named(move):
    return f"{move.source}>{move.target}>{move.count}"


def fact_in_words(name, fact):
    if name != "wanted":
        return f"{name}={fact}"
    wanted = [fact] if isinstance(fact[0], int) else fact
    suits = {None: "", **dict(enumerate(SUIT_LETTERS))}
    return "wanted=" + "".join(f"{rank}{red:d}{suits[suit]}" for rank, red, suit in wanted)


def judged(position, wanted):
    try:
        move = wanted if isinstance(wanted, Move) else resolve(position, wanted)
        apply_move(position, move)
    except IllegalMoveError as error:
        return " ".join(
            [error.code, *sorted(map(fact_in_words, error.facts, error.facts.values()))]
        )
    return "legal" if move is wanted else named(move)


def line_from(chance, position, mode):
    """Each turn's move that is only tried, its move that is made, and what should be said of it."""
    for _ in range(LINE):
        legal, places = legal_moves(position), (*SOURCES, HOME)
        source, target = chance.choice(places), chance.choice(places)
        tried = Move(source, target, chance.choice([1, 1, 1, 2, 2, 3, 4, 6]))
        said = [
            " ".join(sorted(map(named, legal))),
            f"{is_stuck(position):d}",
            judged(position, tried),
            judged(position, Intent(source, None, tried.count)),
            judged(position, Intent(source, target)),
        ]
        if not legal:
            yield tried, None, "|".join(said)
            return
        (move,) = chance.choices(legal, [each.count**2 for each in legal])
        step = play(position, move, mode)
        said.append(" ".join(map(named, single_moves(position, move))))
        said.append(" ".join(str(sent.source) for sent in step.automatic))
        position = step.position
        piles = (*position.columns, position.cells, *position.foundations)
        said.append("/".join(",".join(str(card or "") for card in pile) for pile in piles))
        yield tried, move, "|".join(said)


def for_page(move):
    return move and [str(move.source), str(move.target), move.count]


def test_the_pages_rules_agree_on_100_000_positions():
    chance, lines, expected, seen = random.Random(20), [], [], Counter()
    for variant, mode in cycle(GAMES):
        if len(expected) >= POSITIONS:
            break
        start = any_position(chance, variant)
        turns = list(line_from(chance, start, mode))
        written = [(for_page(tried), for_page(made)) for tried, made, _ in turns]
        lines.append({"start": boards.position(start), "mode": mode, "turns": written})
        expected += [said for _, _, said in turns]
        seen[variant, mode] += len(turns)
    found = call("tests/page/follow_lines.js", "followLine", [[line] for line in lines])
    pairs = zip(chain.from_iterable(found), expected, strict=True)
    assert next(((theirs, ours) for theirs, ours in pairs if theirs != ours), None) is None
    assert min(seen[game] for game in GAMES) > 500
    assert len({said.split("|")[2].split()[0] for said in expected}) >= 15


def test_the_page_finishes_in_as_few_moves():
    cases = [
        (endgame(seed, variant, left=16, columns=6, cells=2), mode)
        for variant, mode, seed in product(VARIANTS.values(), AutoPlay, range(100))
    ]
    sent = [(boards.position(position), mode) for position, mode in cases]
    found = [len(line or ()) for line in call("bot/web/static/rules.js", "shortestFinish", sent)]
    assert found == [len(shortest_finish(*case)) for case in cases]
    assert {0, 1, 2, 3} <= set(found)
