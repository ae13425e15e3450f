"""Boards as a page is sent them."""

from collections.abc import Callable, Iterable

from bot.service.boards.actions import NotNowError, Offer, Phase
from bot.service.boards.board import AnyView
from bot.service.daily.dailies import DailyResult
from bot.service.table.showing import DealAhead, Playable
from bot.views import descriptions
from bot.views.daily.dailies import line_to_paste
from bot.views.play.captions import captions_of
from bot.views.refusals import explain
from bot.views.viewer import Viewer
from bot.views.words import Words, isolated
from bot.web import protocol
from data import codec
from data.races import Race
from data.records import Status, Terms
from freecell.moves import Move, Place
from freecell.position import Position

# Whether a command works at this table.
Works = Callable[[str], bool]


def game(viewer: Viewer, playable: Playable, works: Works) -> protocol.Game:
    view, shown = playable.view, playable.view.facts.game
    return {
        **_board(viewer, view, works),
        "key": playable.key,
        "opening": position(playable.opening),
        "steps": [step(*codec.moves_in_word(word)) for word in playable.steps],
        "moves": shown.moves,
        "variant": shown.variant.key,
        "deal": shown.origin.deal,
        "goal": shown.origin.goal,
        "contest": view.facts.is_contest,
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
            "goal": shown.origin.goal,
            "hints": shown.hints,
            "helped": shown.helped,
        },
        **_outcome(viewer, playable),
    }


def _outcome(viewer: Viewer, playable: Playable) -> protocol.Outcome:
    shown, contest = playable.view.facts.game, playable.view.facts.ending.contest
    found = protocol.Outcome()
    if isinstance(contest, Race):
        found["race"] = _race(contest, shown.owner, playable.now)
    if shown.status is Status.WON:
        found["wonIn"] = shown.seconds
        if isinstance(contest, DailyResult) and contest.in_time:
            found["toPaste"] = line_to_paste(viewer.words, shown.variant, contest)
    return found


def _race(race: Race, player: int, now: float) -> protocol.RaceStanding:
    start = race.started_at or now
    racers = [
        protocol.Racer(
            name=isolated(each.name),
            you=each.player == player,
            home=each.cards_home,
            moves=each.moves,
            resigned=each.status is Status.RESIGNED,
            place=each.place,
            seconds=each.finished_at - start if each.finished_at else None,
        )
        for each in race.racers
    ]
    return {"racers": racers, "age": now - start}


def front(viewer: Viewer, view: AnyView, works: Works) -> protocol.Board:
    """With its last move alone, so that its cost is the same however long the game is."""
    cards, found = view.cards, _board(viewer, view, works)
    if cards.before and cards.step.move:
        last = step(cards.step.move, (sent.source for sent in cards.step.automatic))
        found["opening"], found["steps"], found["moves"] = position(cards.before), [last], 1
    found["earlier"] = cards.moves - found["moves"]
    found["done"] = cards.status is Status.WON
    found["progress"] = captions_of(viewer, view).progress()
    return found


def _board(viewer: Viewer, view: AnyView, works: Works) -> protocol.Board:
    words, cards, captions = viewer.words, view.cards, captions_of(viewer, view)
    refusal = view.why_no_move
    return {
        "address": str(view.address),
        "key": f"{view.address.store} {view.address.id}",
        "kind": view.kind,
        "title": captions.title(),
        "autoplay": cards.autoplay,
        "opening": position(cards.position),
        "steps": [],
        "moves": 0,
        "par": cards.par,
        "limit": cards.limit,
        "resigned": cards.status is Status.RESIGNED,
        "hint": move(cards.hint) if cards.hint else None,
        "verdict": cards.verdict,
        "notes": list(filter(None, captions.at_table())),
        "highlights": [each.text for each in captions.highlights()],
        "introduction": captions.introduction(),
        "actions": _offers(words, view.actions, works),
        "waysOn": _offers(words, view.ways_on, works),
        "warnings": {command: words(key) for command, key in view.warnings.items()},
        "whyNoMove": (
            explain(words, refusal) if refusal and not isinstance(refusal, NotNowError) else None
        ),
    }


def deal_ahead(words: Words, ahead: DealAhead, works: Works) -> protocol.Game:
    origin = ahead.origin
    return {
        "address": None,
        "key": ahead.key,
        "kind": origin.kind,
        "title": descriptions.title(words, origin),
        "autoplay": ahead.terms.autoplay,
        "opening": position(ahead.opening),
        "steps": [],
        "moves": 0,
        "par": ahead.par,
        "actions": _offers(words, ahead.actions, works),
        "waysOn": _offers(words, ahead.ways_on, works),
        "variant": origin.variant.key,
        "deal": origin.deal,
        "seconds": 0,
        "nextDeal": _terms(ahead.terms),
        "attempt": {"key": ahead.key},
    }


def _offers(words: Words, offers: Iterable[Offer], works: Works) -> list[protocol.Offer]:
    """A table is one player's, so what is only for others is left out."""
    found = []
    for offer in offers:
        wait = offer.held.facts.get("seconds") if offer.held else 0
        if isinstance(wait, int) and works(offer.command):
            sent = protocol.Offer(
                name=offer.name,
                label=words(f"button.{offer.name}", **offer.label_facts),
                command=offer.command,
                phases=[phase for phase in Phase if phase in offer.phases],
                need=offer.need,
                minor=offer.minor,
            )
            if wait:
                sent["wait"] = wait
            found.append(sent)
    return found


def _terms(terms: Terms) -> protocol.Terms:
    variant, cells, mode, level = terms.for_row
    return {"variant": variant, "cells": cells, "autoplay": mode, "level": level or "any"}


def position(cards: Position) -> protocol.Position:
    variant = cards.variant
    return {
        "rules": {
            "twinFoundations": variant.twin_foundations,
            "buildsInSuit": variant.builds_in_suit,
            "kingsOnly": variant.kings_only,
        },
        "columns": [list(map(str, column)) for column in cards.columns],
        "cells": [str(card) if card else None for card in cards.cells],
        "foundations": [list(map(str, pile)) for pile in cards.foundations],
    }


def step(made: Move, automatic: Iterable[Place]) -> protocol.Step:
    return {**move(made), "automatic": list(map(str, automatic))}


def move(made: Move) -> protocol.Move:
    return {"source": str(made.source), "target": str(made.target), "count": made.count}
