"""The one message of a race."""

from bot.service.contests.races import STRAGGLER_SECONDS, closing_time
from bot.views.contests.scores import score_line
from bot.views.descriptions import terms_in_words
from bot.views.reply import Button, Reply, Rows, Style, Tap
from bot.views.words import Words, duration, escape, relative_time, words_for
from data.announcements import Occasion
from data.live_messages import LiveKind, Subject
from data.races import Race, Racer, RaceStage
from data.records import Status
from freecell.cards import DECK

_BAR = 8
_RIVALS_SHOWN = 3
_NAME_LENGTH = 20


def show_race(race: Race) -> Reply:
    words = words_for(race.language)
    heading = words(
        f"race.{race.stage}", game=terms_in_words(words, race.terms), deal=race.deal, par=race.par
    )
    if race.stage is RaceStage.LOBBY:
        lines = [f"• {_name(racer)}" for racer in race.racers]
    elif race.stage is RaceStage.CANCELLED:
        lines = []
    else:
        over = race.stage is RaceStage.FINISHED
        lines = [*standings(words, race), *(_score(words, race, None) if over else [])]
    text = "\n".join([heading, *lines])
    subject = Subject(LiveKind.RACE, race.id)
    return Reply(text, words, buttons=_buttons(words, race), race=race, subject=subject)


def show_news(race: Race, event: Occasion) -> Reply:
    """A message of its own, since an edit notifies nobody."""
    words = words_for(race.language)
    winner = _winner(race) if event is Occasion.RACE_WON else None
    pings = tuple(racer.player for racer in race.racers if racer is not winner)
    mentions = " ".join(f"<@{player}>" for player in pings)
    if winner:
        said = words(
            "race.news_won", line=_line(words, race, winner), game=terms_in_words(words, race.terms)
        )
        if race.stage is RaceStage.RUNNING:
            said += "\n" + words("race.news_limit", minutes=STRAGGLER_SECONDS // 60)
    else:
        said = words(
            "race.news_started" if event is Occasion.RACE_STARTED else "race.news_over",
            game=terms_in_words(words, race.terms),
        )
    return Reply(f"{said}\n{mentions}", words, buttons=_buttons(words, race), pings=pings)


def _winner(race: Race) -> Racer | None:
    return next((racer for racer in race.racers if racer.place == 1), None)


def _score(words: Words, race: Race, racer: Racer | None) -> list[str]:
    """Between the winner and that racer, or else the next best."""
    winner = _winner(race)
    racer = racer or next((each for each in race.racers if each is not winner), None)
    if not (winner and racer and racer.score):
        return []
    return [score_line(words, winner.name, racer.name, racer.score.reversed)]


def standings(words: Words, race: Race) -> list[str]:
    return [_line(words, race, racer) for racer in race.racers]


def under_board(words: Words, race: Race, player: int, *, playing: bool) -> list[str]:
    """How the race stands, for one of its racers."""
    own, winner = race.racer(player), _winner(race)
    if own and own is winner:
        return [words("race.you_won"), *_score(words, race, None)]
    said = [words("race.your_place", place=own.place)] if own and own.place else []
    if race.stage is not RaceStage.RUNNING and not (own and own.finished_at):
        said.append(words("race.closed"))
    elif own and own.helped:
        said.append(words("race.no_place"))
    if winner:
        said.append(winner_line(words, race))
    if not (playing and race.stage is RaceStage.RUNNING):
        return [" ".join(said), *_score(words, race, own)]
    rivals = [_line(words, race, each) for each in race.racers if each is not own]
    return [*rivals[:_RIVALS_SHOWN], _deadline(words, race)]


def winner_line(words: Words, race: Race) -> str:
    winner = _winner(race)
    return words("race.winner", name=_name(winner)) if winner else ""


def _deadline(words: Words, race: Race) -> str:
    """It names the shorter limit beforehand, since a board does not change when a rival wins."""
    closing = closing_time(race)
    key = "race.deadline_near" if closing <= race.active_at + STRAGGLER_SECONDS else "race.deadline"
    return words(key, closing=relative_time(closing), minutes=STRAGGLER_SECONDS // 60)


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
        enabled = action != "start" or len(race.racers) > 1
        return Button(words(f"button.race_{action}"), tap, style, enabled)

    if race.stage is RaceStage.LOBBY:
        styles = {"join": Style.GOOD, "start": Style.PRIMARY, "leave": Style.PLAIN}
        return [[button(action, style) for action, style in styles.items()]]
    if race.stage is RaceStage.RUNNING:
        return [[button("board", Style.PRIMARY)]]
    rows = [[Button(words("button.rematch"), Tap(f"race {race.terms.as_typed()}"))]]
    if race.stage is RaceStage.FINISHED:
        # For a racer who did not finish, and whose board therefore still shows moves.
        rows.append([Button(words("button.return"), Tap("return"))])
    return rows
