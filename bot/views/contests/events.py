"""An event's messages. None shows a card or a deal's number until the event has closed."""

from collections.abc import Sequence
from functools import partial

from bot.service.contests.events import Overview, OwnPart
from bot.service.daily.leaderboards import PAGE_SIZE, page_of
from bot.service.daily.posts import PODIUM
from bot.service.daily.standings import Standing
from bot.service.errors import ChannelId, Name
from bot.service.visibility import VisibleGame
from bot.views.contests.event_planning import rules_in_words
from bot.views.daily.leaderboards import medal
from bot.views.reply import Button, Choice, Control, Picture, Reply, Select, Style, Tap
from bot.views.viewer import Viewer
from bot.views.words import Words, duration, escape, isolated, relative_time, words_for
from data.events import EventStage, ServerEvent
from render import Winner, draw_podium, drawable_name


def _name(event: ServerEvent) -> str:
    return escape(event.name)


def _button(words: Words, event: ServerEvent, action: str, style: Style = Style.PLAIN) -> Button:
    return Button(words(f"button.event_{action}"), Tap(f"event {action} e{event.id}"), style)


def _heading(words: Words, found: Overview) -> list[str]:
    event = found.event
    rules = rules_in_words(words, event.terms, event.deals, by_time=event.by_time)
    times = {
        "start": f"<t:{event.starts_at:.0f}:f>",
        "coming": relative_time(event.starts_at),
        "closing": relative_time(event.ends_at),
    }
    said = [
        words("event.heading", name=_name(event), rules=rules),
        words(f"event.{event.stage}", **times),
    ]
    if event.stage is EventStage.COMING and found.signed_up:
        said.append(words("event.signed_up", count=len(found.signed_up)))
    return said


def _score(words: Words, event: ServerEvent, standing: Standing) -> str:
    if not event.by_time:
        return words.count("point", standing.points)
    return duration(standing.seconds) if standing.wins else words("event.no_win")


def _lines(words: Words, event: ServerEvent, standings: Sequence[Standing]) -> list[str]:
    return [
        f"{medal(each)} {words.show(Name(each.name))} · {_score(words, event, each)}"
        + (f" · {each.wins}/{event.deals}" if event.deals > 1 else "")
        for each in standings
    ]


def _top(words: Words, found: Overview) -> list[str]:
    more = len(found.standings) - PAGE_SIZE
    lines = _lines(words, found.event, found.standings[:PAGE_SIZE])
    return [*lines, *([words("post.more", count=more)] if more > 0 else [])]


def _ways_in(words: Words, found: Overview) -> list[list[Control]]:
    event = found.event
    if event.stage is EventStage.COMING:
        return [[_button(words, event, "join", Style.GOOD)]]
    if event.stage is EventStage.RUNNING:
        return [[_button(words, event, "play", Style.GOOD)]]
    games = [
        Choice(words("menu.event_watch", number=number), f"watch event e{event.id} {number}")
        for number in found.watchable
    ]
    return [[Select(words("button.watch"), Tap(""), games)]] if games else []


def show_live(found: Overview) -> Reply:
    """Once it is over, the standings are in a message of their own."""
    event, words = found.event, words_for(found.event.language)
    lines = [*_heading(words, found), *(_top(words, found) if event.is_open else [])]
    rows = _ways_in(words, found) if event.is_open else []
    if event.stage is EventStage.RUNNING:
        rows[0].append(_button(words, event, "show"))
    return Reply("\n".join(lines), words, buttons=rows)


def show_start(found: Overview) -> Reply | None:
    event, words = found.event, words_for(found.event.language)
    if event.stage is not EventStage.RUNNING or not found.signed_up:
        return None
    mentions = " ".join(f"<@{player}>" for player in found.signed_up)
    text = f"{words('event.begun', name=_name(event))}\n{mentions}"
    return Reply(text, words, buttons=_ways_in(words, found), pings=tuple(found.signed_up))


def show_end(found: Overview) -> Reply:
    event, words = found.event, words_for(found.event.language)
    heading = words("event.final", name=_name(event))
    if not found.standings:
        return Reply(f"{heading}\n{words('event.nobody')}", words)
    winners = [
        Winner(
            drawable_name(each.name, found.usernames.get(each.player) or words("word.someone")),
            each.rank,
            _score(words, event, each),
            words.count("win", each.wins),
        )
        for each in found.standings[:PODIUM]
        if each.rank and each.rank <= PODIUM
    ]
    title = drawable_name(event.name, words("event.unnamed"))
    draw = partial(draw_podium, title=title, winners=winners, detail=event.terms.variant.name)
    lines = _top(words, found)
    alt = words("event.alt", names=[f"{each.place}. {each.name}" for each in winners])
    return Reply(
        "\n".join([heading, *lines]),
        words,
        picture=Picture("podium.png", draw, alt, str) if winners else None,
        buttons=[*_ways_in(words, found), [_button(words, event, "show")]],
        for_others=True,
    )


def show_standings(
    viewer: Viewer, found: Overview, page: int, others: Sequence[ServerEvent], *, played_all: bool
) -> Reply:
    words, caller, event = viewer.words, viewer.caller, found.event
    shown, page, pages = page_of(found.standings, page, caller.id)
    lines = [*_heading(words, found), *_lines(words, event, shown)]
    rows = [] if played_all and event.is_open else _ways_in(words, found)
    if pages > 1:
        lines.append(words("leaderboard.page", page=page, pages=pages))
        rows.append(
            [
                Button(
                    words(f"button.{label}"),
                    Tap(f"event show e{event.id} {to}", edits=True),
                    enabled=1 <= to <= pages,
                )
                for label, to in (("back", page - 1), ("next", page + 1))
            ]
        )
    more = [
        Choice(words("menu.event_other", name=isolated(each.name)), f"event show e{each.id}")
        for each in others[:PAGE_SIZE]
    ]
    can_post = caller.at_table or not caller.in_server or caller.bot_can_post_in(event.channel)
    if not can_post:
        # The bot knows no more of an archived thread than of a deleted channel.
        why = "event.channel_unknown" if can_post is None else "event.channel_lost"
        lines.append(words(why, channel=ChannelId(event.channel)))
    if caller.manages_server and not caller.at_table:
        more += [Choice(words("button.event_new"), "event plan")]
        more += [Choice(words("menu.event_move"), f"event move e{event.id}")] * (not can_post)
        more += [Choice(words("menu.event_end"), f"event ending e{event.id}")] * event.is_open
    rows += [[Select(words("menu.event_more"), Tap("more"), more)]] if more else []
    return Reply("\n".join(lines), words, buttons=rows)


def ways_to_end(events: Sequence[ServerEvent]) -> list[str]:
    return [f"`event end e{each.id}` ({_name(each)})" for each in events]


def ask_to_end(words: Words, event: ServerEvent) -> Reply:
    end = Button(words("menu.event_end"), Tap(f"event end e{event.id}", edits=True), Style.DANGER)
    cancel = Button(words("button.cancel"), Tap(f"event show e{event.id}", edits=True))
    return Reply(words("event.ask_to_end", name=_name(event)), words, buttons=[[end, cancel]])


def show_none(words: Words, *, may_plan: bool) -> Reply:
    plan = [[Button(words("button.event_new"), Tap("event plan"), Style.GOOD)]]
    return Reply(words("refusal.no_event"), words, buttons=plan if may_plan else [])


def show_made(words: Words, event: ServerEvent) -> Reply:
    said = words(
        "event.made",
        rules=rules_in_words(words, event.terms, event.deals, by_time=event.by_time),
        name=_name(event),
        start=f"<t:{event.starts_at:.0f}:F>",
        closing=f"<t:{event.ends_at:.0f}:F>",
    )
    return Reply(said, words)


def show_sign_up(words: Words, event: ServerEvent, *, wanted: bool) -> Reply:
    said = words("event.joined" if wanted else "event.left", name=_name(event))
    other = _button(words, event, "leave" if wanted else "join")
    return Reply(said, words, buttons=[[other._replace(tap=other.tap._replace(edits=True))]])


def introduction(words: Words, event: ServerEvent, number: int) -> str:
    key = "event.begin_by_time" if event.by_time else "event.begin_by_points"
    return words(key, name=_name(event), number=number, deals=event.deals)


def under_board(words: Words, part: OwnPart, game: VisibleGame) -> list[str]:
    event, rank, said = part.event, part.rank, []
    if not game.open and not (game.result and game.result.won_at < event.ends_at):
        return [words("event.closed", name=_name(event))]
    if part.standing and rank:
        facts = {
            "place": rank.place,
            "among": rank.among,
            "score": _score(words, event, part.standing),
        }
        said.append(words("event.your_rank", name=_name(event), **facts))
        said += [words("daily.passed", name=Name(rank.passed))] if rank.passed else []
    if game.open:
        key = "daily.deadline" if said else "event.deadline"
        said.append(words(key, name=_name(event), closing=relative_time(event.ends_at)))
    return said
