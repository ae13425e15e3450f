"""The one message of a race."""

from bot.views.reply import Button, Reply, Role, Rows, Style
from bot.views.taps import Tap
from bot.views.words import Words, duration, escape, words_for
from data.races import Race, Racer, Stage
from data.records import Status
from freecell.cards import DECK

_BAR = 8
_NAME_LENGTH = 20


def show_race(race: Race) -> Reply:
    words = words_for(race.language)
    heading = words(f"race.{race.stage}", game=race.variant, deal=race.deal, par=race.par)
    if race.stage is Stage.LOBBY:
        lines = [f"• {_name(racer)}" for racer in race.racers]
    elif race.stage is Stage.CANCELLED:
        lines = []
    else:
        lines = [_line(words, race, place, racer) for place, racer in enumerate(race.racers, 1)]
    text = "\n".join([heading, *lines])
    return Reply(text, words, role=Role.RACE, buttons=_buttons(words, race), race=race)


def _name(racer: Racer) -> str:
    return escape(racer.name[:_NAME_LENGTH])


def _line(words: Words, race: Race, place: int, racer: Racer) -> str:
    if racer.finished_at is not None:
        time = duration(racer.finished_at - (race.started_at or 0))
        key = "race.helped" if racer.helped else "race.won" if place == 1 else "race.placed"
        return words(key, place=place, name=_name(racer), time=time, moves=racer.moves)
    filled = racer.cards_home * _BAR // len(DECK)
    return words(
        "race.gave_up" if racer.status is Status.RESIGNED else "race.progress",
        bar="▰" * filled + "▱" * (_BAR - filled),
        name=_name(racer),
        home=racer.cards_home,
        deck=len(DECK),
    )


def _buttons(words: Words, race: Race) -> Rows:
    def button(action: str, style: Style) -> Button:
        tap = Tap(f"race {action} {race.id}", edits=action != "board")
        return Button(words(f"button.race_{action}"), tap, style)

    if race.stage is Stage.LOBBY:
        styles = {"join": Style.GOOD, "start": Style.PRIMARY, "leave": Style.PLAIN}
        return [[button(action, style) for action, style in styles.items()]]
    if race.stage is Stage.RUNNING:
        return [[button("board", Style.PRIMARY)]]
    return [[Button(words("button.race_again"), Tap(f"race {race.variant.key}"))]]
