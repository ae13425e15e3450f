"""What a page is sent. static/protocol.d.ts describes each shape."""

import base64
from collections.abc import Collection, Iterator, Sequence

from bot import settings
from bot.commands import listening
from bot.commands.parser import Call
from bot.service.contests.races import closing_time
from bot.service.table.company import Company, Watched
from bot.service.table.showing import DealAhead, Playable
from bot.service.together import Together
from bot.views import descriptions
from bot.views import together as together_views
from bot.views.contests.races import standings
from bot.views.play import endings
from bot.views.play.board import status_lines
from bot.views.reply import Button, Control, Reply, Role, Style
from bot.views.settings import value_label
from bot.views.viewer import Viewer
from bot.views.words import Words, isolated, relative_time
from data import codec
from data.races import Race, RaceStage
from data.records import Kind, Origin, Status, Terms
from data.shared_boards import Stage
from freecell.moves import Move
from freecell.position import Position
from freecell.solver.difficulty import levels_for
from freecell.variants import MOST_CELLS, VARIANTS, AutoPlay, Variant
from render.parts.for_browsers import css_colours

Json = dict[str, object]

# The others belong in a channel, or would need more proof of who is asking than a browser gives.
COMMANDS = frozenset(
    {"move", "home", "undo", "redo", "autoplay", "limit", "steps", "lesson", "run", "rules"}
    | {"new", "play", "board", "restart", "resign", "resume", "return", "switch", "games", "daily"}
    | {"hint", "check", "rescue", "review", "moment", "share", "replay", "import", "export"}
    | {"stats", "leaderboard", "settings", "puzzle", "together", "shared"}
)
_SETTINGS = (
    *(settings.THEME, settings.COLOURS, settings.CONTRAST, settings.NEXT, settings.LANGUAGE),
    *(settings.LEVEL, settings.VERDICT, settings.PRIVATE),
)


def profile(viewer: Viewer, *, can_post: bool) -> Json:
    words = viewer.words
    return {
        "name": viewer.caller.name,
        "language": words.language,
        "colours": css_colours(viewer.look),
        "settings": [
            {
                "name": each.name,
                "label": words(f"setting.{each.name}"),
                "value": viewer.preferences.word(each),
                "values": [(word, value_label(words, each, word)) for word in each.values],
            }
            for each in (settings.SETTINGS[chosen.name] for chosen in _SETTINGS)
        ],
        "variants": [_variant(viewer, each) for each in VARIANTS.values()],
        "commands": sorted({*COMMANDS, "m"}),
        "canPost": can_post,
    }


def _variant(viewer: Viewer, variant: Variant) -> Json:
    mode = AutoPlay(viewer.preferences.autoplay.get(variant.key, variant.default_autoplay))
    counts = [variant.cells] if variant.deals_to_cells else range(MOST_CELLS + 1)
    levels = {str(cells): levels_for(variant.with_cells(cells), mode) for cells in counts}
    return {"key": variant.key, "name": variant.name, "levels": levels}


def game(words: Words, playable: Playable) -> Json:
    board = playable.board
    shown, ending = board.game, board.ending
    resigned = shown.status is Status.RESIGNED
    notes = [
        *(status_lines(words, board) if resigned else []),
        *endings.lines(words, board),
    ]
    race = ending.contest
    if isinstance(race, Race) and race.stage is RaceStage.RUNNING and shown.playing:
        # Chat's last line explains every limit in advance, since a board there is not live.
        last = -2 if ending.stakes_streak else -1
        notes[last] = words("table.race_ends", closing=relative_time(closing_time(race)))
    highlights = endings.highlights(words, shown, ending) if shown.position.won else []
    return _deal(words, shown.origin, shown.autoplay, playable.opening, shown.par) | {
        "id": shown.id,
        "version": shown.version,
        "steps": _steps(playable.steps),
        "moves": shown.moves,
        "resigned": resigned,
        "kind": shown.origin.kind,
        "contest": shown.is_contest,
        "open": shown.open,
        "coached": shown.coached,
        "helpCostsRank": shown.help_costs_rank,
        "hidesResult": shown.hides_result,
        "hasWayBack": board.game_waiting is not None,
        "notes": list(filter(None, notes)),
        "highlights": [each.text for each in highlights],
        "verdict": board.verdict,
        "dailyWaits": ending.daily_waits,
        "key": playable.key,
        "seconds": playable.seconds,
        "chosenAt": playable.chosen_at,
        "undos": shown.undos,
        "tries": shown.tries,
        "everWon": shown.result is not None,
        "nextDeal": _terms(playable.next_deal),
        "attempt": {
            "key": playable.attempt_key,
            "day": shown.origin.day,
            "closesAt": shown.origin.closes_at,
            "dealtAt": playable.dealt_at,
            "startedAt": playable.started_at,
            "hints": shown.hints,
            "helped": shown.helped,
        },
    }


def together(words: Words, shared: Together) -> Json:
    board, (first, *made) = shared.board, (each.step for each in shared.history)
    origin = Origin(Kind.CASUAL, board.terms.variant, board.deal)
    said = together_views.notes(words, shared)
    if in_play := board.stage is Stage.PLAYING:
        # Chat's second line tells how to play there, and a second line would shift the cards.
        said = [words("table.together_lost") if board.lost else said[0]]
    return _deal(words, origin, board.terms.autoplay, first.position, board.par) | {
        "id": board.id,
        "version": board.version,
        "title": together_views.title_of(words, board),
        "kind": "shared",
        "steps": [
            _move(step.move) | {"automatic": [str(sent.source) for sent in step.automatic]}
            for step in made
            if step.move
        ],
        "moves": board.moves,
        "resigned": board.stage is Stage.ENDED,
        "coached": in_play,
        "hidesResult": True,
        "notes": said,
        "verdict": "lost" if board.lost else None,
        "hint": board.hint and _move(board.hint),
    }


def watched(words: Words, other: Watched) -> Json:
    shown = other.game
    title = f"👁 {isolated(other.name)} · {descriptions.title(words, shown.origin)}"
    return _deal(words, shown.origin, shown.autoplay, other.opening, shown.par) | {
        "id": shown.id,
        "version": shown.version,
        "title": title,
        "kind": "watched",
        "steps": _steps(other.steps),
        "moves": shown.moves,
        "resigned": shown.status is Status.RESIGNED,
    }


def company(viewer: Viewer, present: Company) -> Json:
    """Nothing, for someone whom Discord does not count among them."""
    if present.person(viewer.caller.id) is None:
        return {"people": [], "race": None, "sharedBoard": None}
    people = [
        {
            "id": str(each.id),
            "name": isolated(each.name),
            "you": each.id == viewer.caller.id,
            "watchable": each.game is not None,
        }
        for each in present.people
    ]
    race = present.race and _race(viewer, present.race)
    return {"people": people, "race": race, "sharedBoard": present.shared_board}


def _race(viewer: Viewer, race: Race) -> Json:
    started = race.stage is RaceStage.RUNNING
    return {
        "id": race.id,
        "game": descriptions.terms_in_words(viewer.words, race.terms),
        "racers": sorted(isolated(racer.name) for racer in race.racers),
        "joined": race.racer(viewer.caller.id) is not None,
        "started": started,
        "standings": standings(viewer.words, race) if started else [],
    }


def deal_ahead(words: Words, ahead: DealAhead) -> Json:
    unplayed = {"id": 0, "version": 0, "steps": [], "moves": 0, "coached": True}
    unplayed |= {"kind": Kind.CASUAL, "key": ahead.key, "attempt": {"key": ahead.key}}
    unplayed |= {"seconds": 0, "nextDeal": _terms(ahead.terms)}
    return _deal(words, ahead.origin, ahead.autoplay, ahead.opening, ahead.par) | unplayed


def _terms(terms: Terms) -> Json:
    variant, cells, mode, level = terms.for_row
    return {"variant": variant, "cells": cells, "autoplay": mode, "level": level or "any"}


def _deal(words: Words, origin: Origin, mode: AutoPlay, opening: Position, par: int | None) -> Json:
    return {
        "title": descriptions.title(words, origin),
        "variant": origin.variant.key,
        "deal": origin.deal,
        "autoplay": mode,
        "opening": position(opening),
        "par": par,
    }


def position(cards: Position) -> Json:
    variant = cards.variant
    return {
        "rules": {
            "twinFoundations": variant.twin_foundations,
            "buildsInSuit": variant.builds_in_suit,
            "kingsOnly": variant.kings_only,
        },
        "columns": [list(map(str, column)) for column in cards.columns],
        "cells": [card and str(card) for card in cards.cells],
        "foundations": [list(map(str, pile)) for pile in cards.foundations],
    }


def _steps(words: Sequence[str]) -> list[Json]:
    steps = map(codec.moves_in_word, words)
    return [_move(move) | {"automatic": list(map(str, automatic))} for move, automatic in steps]


def _move(move: Move) -> Json:
    return {"source": str(move.source), "target": str(move.target), "count": move.count}


def plain_answer(text: str, *, ok: bool) -> Json:
    return {"type": "answer", "ok": ok, "text": text}


def answer(reply: Reply, drawn: bytes | None) -> Json:
    """`drawn` is the reply's picture. Without it, the picture is put into words."""
    text = reply.text if drawn else reply.text_with_picture_in_words()
    picture = None
    if reply.picture and drawn:
        data = base64.b64encode(drawn).decode()
        picture = {"name": reply.picture.name, "alt": reply.picture.alt, "data": data}
    rows = [] if reply.for_others else [list(_controls(row)) for row in reply.buttons]
    # The list of games is in its buttons, so its text would only say it twice.
    return plain_answer("" if reply.facts.get("games") else text, ok=reply.ok) | {
        "onBoard": reply.role is Role.BOARD,
        "hint": reply.hint and _move(reply.hint),
        "picture": picture,
        "controls": list(filter(None, rows)),
        "shareable": reply.for_others,
    }


def _controls(row: Collection[Control]) -> Iterator[Json]:
    """A menu's choices become buttons, and what does not work at the table is left out."""
    for control in row:
        if isinstance(control, Button):
            if is_offered(listening.read(control.tap.command, tapped=True)):
                primary = control.style in {Style.PRIMARY, Style.GOOD}
                look = {"enabled": control.enabled, "primary": primary}
                yield {"label": control.label, "command": control.tap.command, **look}
        else:
            for label, command, detail, _ in control.choices:
                if is_offered(listening.read(command, tapped=True)):
                    yield {"label": label, "command": command, "enabled": True, "detail": detail}


def is_offered(parsed: listening.Parsed) -> bool:
    return isinstance(parsed, Call) and parsed.command.name in COMMANDS
