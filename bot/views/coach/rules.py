"""The rules in words: each game's, how many cards can move at once, and a run card by card."""

from functools import partial

from bot.views.descriptions import move_in_words, position_picture
from bot.views.reply import Button, Reply, Style, Tap
from bot.views.viewer import Viewer
from bot.views.words import Words
from freecell.cards import KING
from freecell.game import Game
from freecell.moves import Move
from freecell.position import Position
from freecell.rules import run_limit
from freecell.runs import single_moves
from freecell.variants import AutoPlay, Variant
from render import draw_board

_LISTED_AT_ONCE = 12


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


def show_limit(words: Words, variant: Variant, cells: int, columns: int) -> Reply:
    def line(key: str, spare: int) -> str:
        doublings = "" if variant.kings_only else " × 2" * spare
        total = run_limit(variant, cells, spare)
        said = words(key, limit=min(total, KING), sum=f"({cells} + 1){doublings} = {total}")
        return f"{said}{words('limit.whole_run', longest=KING)}" if total > KING else said

    lines = [
        words("limit.with", cells=cells, columns=columns),
        line("limit.onto_card", columns),
        line("limit.into_empty", columns - 1) if columns else words("limit.no_empty"),
        words("limit.why_kings" if variant.kings_only else "limit.why"),
    ]
    return Reply("\n".join(lines), words, prefer_ephemeral=True)


def show_steps(viewer: Viewer, start: Position, move: Move, page: int, command: str) -> Reply:
    """The table after `page` single moves, with the next one marked.

    `command`, with `{page}` filled in, shows another page.
    """
    words, singles = viewer.words, single_moves(start, move)
    page = min(page, len(singles))
    game = Game.begin(start, AutoPlay.OFF)
    for single in singles:
        game = game.play(single, AutoPlay.OFF)
    listed = [
        f"{number}. {words.show(step.cards[0])} → {words.show(single.target)}"
        for number, (single, step) in enumerate(zip(singles, game.steps[1:], strict=True), 1)
    ]
    if page < len(singles):
        listed[page] = listed[page].replace(". ", ". **", 1) + "**"
    if not viewer.caller.in_terminal:
        first = min(page, len(singles) - 1) // _LISTED_AT_ONCE * _LISTED_AT_ONCE
        listed = listed[first : first + _LISTED_AT_ONCE]
    intro = words("steps.intro", move=move_in_words(words, start, move), count=len(singles))
    step = game.steps[page]
    title = words("steps.title")
    detail = words(
        "steps.done" if page == len(singles) else "steps.page", page=page + 1, pages=len(singles)
    )
    draw = partial(
        draw_board,
        step.position,
        title=title,
        detail=detail,
        last=step,
        hint=singles[page] if page < len(singles) else None,
        look=viewer.look,
        labels=viewer.labels,
    )

    def button(name: str, goal: int, style: Style) -> Button:
        tap = Tap(command.format(page=max(goal, 0)), viewer.caller.id, edits=True)
        return Button(words(f"button.{name}"), tap, style, 0 <= goal <= len(singles))

    return Reply(
        "\n".join([intro, *listed]),
        words,
        picture=position_picture(words, f"{title}. {detail}", step.position, draw),
        buttons=[[button("back", page - 1, Style.PLAIN), button("next", page + 1, Style.PRIMARY)]],
        prefer_ephemeral=True,
    )
