"""The board in coloured text."""

from itertools import zip_longest

from rich.text import Text

from bot.views.words import Words
from freecell.cards import Card
from freecell.moves import COLUMNS
from freecell.position import TWIN_PILE_SIZE, Position

_WIDTH = 6


def text_board(words: Words, heading: str, position: Position, marked: tuple[Card, ...]) -> Text:
    def face(card: Card | None, empty: str = "") -> Text:
        if card is None:
            return Text(f"{empty:^{_WIDTH - 1}} ", "dim")
        paper = "#ffe27a" if card in marked else "#ffffff"
        ink = "#c8102e" if card.red else "#000000"
        return Text.assemble((f" {card.label:>3} ", f"bold {ink} on {paper}"), " ")

    def labels(names: list[str]) -> Text:
        return Text("".join(f"{name:^{_WIDTH - 1}} " for name in names), "cyan")

    tops = [pile[-1] if pile else None for pile in position.foundations]
    lines = [
        Text(heading, "bold"),
        labels([*map(str, position.cell_places), *["f"] * len(tops)]),
        Text.assemble(*(face(card, "[ ]") for card in (*position.cells, *tops))),
    ]
    if position.variant.twin_foundations:
        lines += [
            Text(
                words("text.twin_pile", height=len(pile), size=TWIN_PILE_SIZE, wanted=wanted), "dim"
            )
            for slot, pile in enumerate(position.foundations)
            if (wanted := position.wanted(slot))
        ]
    lines += [Text(), labels([str(column) for column in COLUMNS])]
    lines += [Text.assemble(*map(face, row)) for row in zip_longest(*position.columns)]
    return Text("\n").join(lines)
