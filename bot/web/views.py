"""A player's profile, their company and the answers to commands, as a page is sent them."""

import base64
from collections.abc import Collection, Iterator

from bot import settings
from bot.service.dealing import has_winnable_deals
from bot.service.table.company import Company
from bot.views.reply import Button, Control, Reply, Style
from bot.views.settings import value_label
from bot.views.viewer import Viewer
from bot.views.words import isolated
from bot.web import boards, protocol, screens
from bot.web.boards import Works
from freecell.solver.difficulty import levels_for
from freecell.variants import MOST_CELLS, VARIANTS, AutoPlay, Variant
from render import THEMES
from render.parts.for_browsers import css_colours

_SETTINGS = (
    *(settings.THEME, settings.COLOURS, settings.CONTRAST, settings.NEXT, settings.LANGUAGE),
    *(settings.LEVEL, settings.VERDICT, settings.PRIVATE),
    *(settings.LEADERBOARD, settings.CHALLENGES, settings.WATCHERS),
)


def profile(viewer: Viewer, commands: list[str], *, can_post: bool) -> protocol.Profile:
    words = viewer.words
    return {
        "name": viewer.caller.name,
        "language": words.language,
        "colours": css_colours(viewer.look),
        "felts": {name: f"#{theme.felt:06x}" for name, theme in THEMES.items()},
        "settings": [
            {
                "name": each.name,
                "label": words(f"setting.{each.name}"),
                "about": words(f"option.{each.option or each.name}"),
                "value": viewer.preferences.word(each),
                "values": [(word, value_label(words, each, word)) for word in each.values],
            }
            for each in (settings.SETTINGS[chosen.name] for chosen in _SETTINGS)
        ],
        "variants": [_variant(viewer, each) for each in VARIANTS.values()],
        "commands": [*commands, "m"],
        "inServer": viewer.caller.in_server,
        "canPost": can_post,
    }


def _variant(viewer: Viewer, variant: Variant) -> protocol.Variant:
    mode = AutoPlay(viewer.preferences.autoplay.get(variant.key, variant.default_autoplay))
    counts = [variant.cells] if variant.deals_to_cells else range(MOST_CELLS + 1)
    counts = [cells for cells in counts if has_winnable_deals(variant.with_cells(cells))]
    levels = {
        str(cells): [*map(str, levels_for(variant.with_cells(cells), mode))] for cells in counts
    }
    return {"key": variant.key, "name": variant.name, "levels": levels}


def company(viewer: Viewer, present: Company) -> protocol.Company:
    """Nothing, for someone whom Discord does not count among them."""
    if present.person(viewer.caller.id) is None:
        return {"people": [], "race": None, "sharedBoard": None}
    people: list[protocol.Person] = [
        {
            "id": str(each.id),
            "name": isolated(each.name),
            "you": each.id == viewer.caller.id,
            "board": str(each.board) if each.game else None,
            "watchesYou": viewer.caller.id in each.watches,
        }
        for each in present.people
    ]
    race = screens.lobby(viewer.words, present.race, viewer.caller.id) if present.race else None
    return {"people": people, "race": race, "sharedBoard": present.shared_board}


def plain_answer(text: str, *, ok: bool) -> protocol.Answer:
    return {"type": "answer", "ok": ok, "text": text}


def answer(reply: Reply, drawn: bytes | None, works: Works) -> protocol.Answer:
    """`drawn` is the reply's picture. Without it, the picture is put into words."""
    if reply.screen:
        laid_out = screens.screen(reply.words, reply.screen, reply.player or 0)
        return {**plain_answer("", ok=True), "screen": laid_out}
    found = plain_answer(reply.text if drawn else reply.text_with_picture_in_words(), ok=reply.ok)
    if reply.picture and drawn:
        data = base64.b64encode(drawn).decode()
        found["picture"] = {"name": reply.picture.name, "alt": reply.picture.alt, "data": data}
    rows = [] if reply.for_others else [list(_controls(row, works)) for row in reply.buttons]
    return {
        **found,
        "onBoard": reply.board is not None,
        "hint": boards.move(reply.hint) if reply.hint else None,
        "controls": list(filter(None, rows)),
        "shareable": reply.for_others,
    }


def _controls(row: Collection[Control], works: Works) -> Iterator[protocol.Control]:
    """A menu's choices become buttons, and what does not work at the table is left out."""
    for control in row:
        if isinstance(control, Button):
            primary = control.style in {Style.PRIMARY, Style.GOOD}
            offered = [(control.label, control.tap.command)]
        else:
            primary, offered = False, [(each.label, each.command) for each in control.choices]
        for label, command in offered:
            if works(command):
                yield protocol.Control(
                    label=label, command=command, enabled=control.enabled, primary=primary
                )
