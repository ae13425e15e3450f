"""Games, moves and positions in words."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.views.reply import Picture
from bot.views.words import Words
from data.records import Kind, Origin, Terms
from freecell.cards import Card
from freecell.game import Step
from freecell.goals import Goal
from freecell.moves import Area, Move
from freecell.position import TWIN_PILE_SIZE, Position
from freecell.variants import MOST_CELLS


def title(words: Words, origin: Origin) -> str:
    name = words.show(origin.variant)
    if origin.deal is not None:
        name += f" #{origin.deal}"
    if origin.kind == Kind.CASUAL:
        return name
    kind = "daily_puzzle" if origin.kind == Kind.PUZZLE and origin.day else origin.kind
    kind = "run" if origin.kind == Kind.PUZZLE and origin.stage else kind
    return f"{name} · {words(f'kind.{kind}', day=origin.day, stage=origin.stage)}"


def puzzle_name(words: Words, goal: Goal | None, moves: int | None) -> str:
    return words(f"puzzle.name_{goal}" if goal else "puzzle.name", par=moves)


def progress(words: Words, moves: int, par: int | None) -> str:
    return words("picture.moves" if par is None else "picture.moves_par", moves=moves, par=par)


def against_par(words: Words, moves: int, par: int | None) -> str:
    if par is None:
        return words("win.no_par", moves=moves)
    key = "win.at_par" if moves == par else "win.over_par" if moves > par else "win.under_par"
    return words(key, moves=moves, par=par, gap=abs(moves - par))


def gap_to_par(words: Words, gap: int) -> str:
    key = "daily.over_par" if gap > 0 else "daily.under_par" if gap else "daily.at_par"
    return words(key, gap=abs(gap))


def move_in_words(words: Words, position: Position, move: Move) -> str:
    """A move that is legal in the position, as "7♠ from column 3 onto 8♥"."""
    cards = position.cards_at(move.source)[-move.count :]
    moved = words("move.run", card=cards[0], count=len(cards)) if move.count > 1 else cards[0]
    under = position.cards_at(move.target)
    if move.target.area is Area.COLUMN:
        key = "move.onto_card" if under else "move.to_empty"
    else:
        key = "move.to_cell" if move.target.area is Area.CELL else "move.to_home"
    return words(key, cards=moved, source=move.source, target=move.target, top=under[-1:])


def sent_home(words: Words, steps: Sequence[Step]) -> str:
    cards = [sent.card for step in steps for sent in step.automatic]
    if len(cards) > 8:
        return words("move.many_sent", count=len(cards))
    return words("move.sent", cards=cards) if cards else ""


def position_in_words(words: Words, position: Position, names: dict[Card, str]) -> str:
    """A line for each place, with columns read from the buried card to the free one."""
    empty = words("text.empty")
    cells = ", ".join(
        f"c{slot} {names[card] if card else empty}" for slot, card in enumerate(position.cells, 1)
    )
    lines = [
        words("text.cells", cells=cells) if cells else words("text.no_cells"),
        _foundations(words, position, names),
    ]
    for number, column in enumerate(position.columns, 1):
        cards = ", ".join(map(names.__getitem__, column)) or empty
        lines.append(words("text.column", n=number, cards=cards))
    return "\n".join(lines)


def _foundations(words: Words, position: Position, names: dict[Card, str]) -> str:
    if not position.variant.twin_foundations:
        tops = ", ".join(names[pile[-1]] for pile in position.foundations if pile)
        return words("text.home", piles=tops or words("text.empty"))
    piles = [
        words(
            "text.twin_pile" if position.wanted(slot) else "text.twin_pile_done",
            height=len(pile),
            size=TWIN_PILE_SIZE,
            wanted=position.wanted(slot),
        )
        for slot, pile in enumerate(position.foundations)
    ]
    return words("text.home", piles="; ".join(piles))


def alt_text(words: Words, heading: str, position: Position) -> str:
    described = position_in_words(words, position, words.short_card_names)
    return f"{heading}. {described}".replace("\n", " ")


def board_in_words(words: Words, heading: str, position: Position) -> str:
    if position.won:
        return f"{heading}."
    described = position_in_words(words, position, words.card_names)
    return f"{heading}. {words('text.order')}\n{described}"


def position_picture(
    words: Words, heading: str, position: Position, draw: Callable[[], bytes]
) -> Picture:
    in_words = partial(board_in_words, words, heading, position)
    return Picture("board.png", draw, alt_text(words, heading, position), in_words)


def terms_in_words(words: Words, terms: Terms) -> str:
    """The game's name, with whatever is not as usual."""
    level = words(f"menu.level_{terms.level}").lower() if terms.level else ""
    usual = terms.autoplay is terms.variant.default_autoplay
    mode = "" if usual else words("word.autoplay", mode=terms.autoplay)
    cells = words.count("cell", terms.variant.cells) if terms.variant.cells < MOST_CELLS else ""
    others = ", ".join(filter(None, [cells, level, mode]))
    return f"{terms.variant.name} ({others})" if others else terms.variant.name
