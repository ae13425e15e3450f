"""The one message of a race."""

from bot.views.reply import Button, Reply, Role, Rows, Style, Tap
from bot.views.words import Words, duration, escape, words_for
from data.announcements import Occasion
from data.races import Race, Racer, RaceStage
from data.records import Status
from freecell.cards import DECK

_BAR = 8
_NAME_LENGTH = 20


def show_race(race: Race) -> Reply:
    words = words_for(race.language)
    heading = words(f"race.{race.stage}", game=race.variant, deal=race.deal, par=race.par)
    if race.stage is RaceStage.LOBBY:
        lines = [f"• {_name(racer)}" for racer in race.racers]
    elif race.stage is RaceStage.CANCELLED:
        lines = []
    else:
        lines = [_line(words, race, racer) for racer in race.racers]
    text = "\n".join([heading, *lines])
    return Reply(text, words, role=Role.RACE, buttons=_buttons(words, race), race=race)


def show_news(race: Race, event: Occasion) -> Reply:
    """A message of its own, since an edit notifies nobody."""
    words = words_for(race.language)
    winner = _winner(race) if event is Occasion.RACE_WON else None
    pings = tuple(racer.player for racer in race.racers if racer is not winner)
    mentions = " ".join(f"<@{player}>" for player in pings)
    if winner:
        said = words("race.news_won", line=_line(words, race, winner), game=race.variant)
    else:
        said = words(
            "race.news_started" if event is Occasion.RACE_STARTED else "race.news_over",
            game=race.variant,
        )
    return Reply(f"{said}\n{mentions}", words, buttons=_buttons(words, race), pings=pings)


def _winner(race: Race) -> Racer | None:
    return next((racer for racer in race.racers if racer.place == 1), None)


def own_result(words: Words, race: Race, player: int) -> str:
    """A racer's place, and who won."""
    own = race.racer(player)
    winner = _winner(race)
    if own and own is winner:
        return words("race.you_won")
    said = [words("race.your_place", place=own.place)] if own and own.place else []
    return " ".join([*said, *([words("race.winner", name=_name(winner))] if winner else [])])


def _name(racer: Racer) -> str:
    return escape(racer.name[:_NAME_LENGTH])


def _line(words: Words, race: Race, racer: Racer) -> str:
    if racer.finished_at is not None:
        time = duration(racer.finished_at - (race.started_at or 0))
        key = "race.helped" if racer.helped else "race.won" if racer.place == 1 else "race.placed"
        return words(key, place=racer.place, name=_name(racer), time=time, moves=racer.moves)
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

    if race.stage is RaceStage.LOBBY:
        styles = {"join": Style.GOOD, "start": Style.PRIMARY, "leave": Style.PLAIN}
        return [[button(action, style) for action, style in styles.items()]]
    if race.stage is RaceStage.RUNNING:
        return [[button("board", Style.PRIMARY)]]
    rows = [[Button(words("button.race_again"), Tap(f"race {race.variant.key}"))]]
    if race.stage is RaceStage.FINISHED:
        # For a racer who did not finish, and whose board therefore still shows moves.
        rows.append([Button(words("button.return"), Tap("return"))])
    return rows
