"""The service's values that the page lays out as screens."""

from bot.service.coach.review import Review
from bot.service.coach.reviewing import BestLine
from bot.service.daily.dailies import WinnersGame
from bot.service.daily.leaderboards import Listing
from bot.service.daily.standings import Standing
from bot.service.days import end_of
from bot.service.progress.badges import Held
from bot.service.progress.journey import Journey
from bot.service.puzzles.solving import PuzzleAnswer
from bot.service.saves import Page
from bot.service.stats import BadgeList, Record, Stats
from bot.service.today import ListedEvent, Today
from bot.views.contests import races
from bot.views.contests.challenges import needs_playing
from bot.views.contests.event_planning import rules_in_words
from bot.views.descriptions import terms_in_words, title
from bot.views.play.game_list import state_in_words
from bot.views.reply import Screen
from bot.views.stats import honours_of, levels_in_words
from bot.views.words import Words, isolated
from bot.web import boards, protocol, tracks
from data.events import EventStage
from data.history import Win
from data.races import Race, RaceStage
from freecell.stages import JOURNEYS
from freecell.variants import VARIANTS
from render.parts.for_browsers import badge_paths


def screen(words: Words, value: Screen, player: int) -> protocol.Screen:
    match value:
        case Today():
            return _today(words, value, player)
        case Page():
            return _games(words, value)
        case Stats():
            return _stats(words, value)
        case BadgeList(stats):
            return {"screen": "badges", "badges": [_badge(words, each) for each in stats.badges]}
        case Journey():
            return _journey(words, value)
        case Listing():
            return _leaderboard(value, player)
        case Review():
            return tracks.analysis(words, value)
        case BestLine() | PuzzleAnswer() | WinnersGame():
            return tracks.playback(words, value)


def _today(words: Words, today: Today, player: int) -> protocol.TodayScreen:
    challenges = [
        protocol.OpenChallenge(
            id=each.id,
            game=terms_in_words(words, each.terms),
            rival=next((isolated(e.name) for e in each.entrants if e.player != player), None),
            closesAt=each.closes_at,
            done=not needs_playing(each, player),
            mayDecline=each.invited == player
            or [(e.player, e.has_seen_cards) for e in each.entrants] == [(player, False)],
        )
        for each in today.challenges
    ]
    return {
        "screen": "today",
        "today": today.day,
        "closesAt": end_of(today.day),
        "newcomer": today.newcomer,
        "daily": today.daily.key,
        "dailyWon": today.daily_won,
        "days": {day: played.name.lower() for day, played in today.days.items()},
        "streak": today.streak,
        "standings": _standings(today.standings, player),
        "puzzleSolved": today.puzzle_solved,
        "challenges": challenges,
        "race": lobby(words, today.race, player) if today.race else None,
        "hasSharedBoard": today.has_shared_board,
        "events": [_event(words, each) for each in today.events],
    }


def _event(words: Words, listed: ListedEvent) -> protocol.ListedEvent:
    event = listed.event
    way_in = {
        EventStage.COMING: "leave" if listed.signed_up else "join",
        EventStage.RUNNING: "play" if listed.has_deal_left else None,
    }
    return {
        "id": event.id,
        "name": isolated(event.name),
        "rules": rules_in_words(words, event.terms, event.deals, by_time=event.by_time),
        "stage": event.stage,
        "at": event.starts_at if event.stage is EventStage.COMING else event.ends_at,
        "wayIn": way_in.get(event.stage),
    }


def lobby(words: Words, race: Race, player: int) -> protocol.Lobby:
    started = race.stage is RaceStage.RUNNING
    return {
        "id": race.id,
        "game": terms_in_words(words, race.terms),
        "racers": sorted(isolated(racer.name) for racer in race.racers),
        "joined": race.racer(player) is not None,
        "started": started,
        "standings": races.standings(words, race) if started else [],
    }


def _games(words: Words, page: Page) -> protocol.GamesScreen:
    games = [
        protocol.ListedGame(
            id=each.id,
            title=title(words, each.origin),
            state=state_in_words(words, each),
            playedAt=each.played_at,
            current=each.id == page.current,
            position=boards.position(cards) if (cards := page.positions.get(each.id)) else None,
        )
        for each in page.games
    ]
    return {"screen": "games", "page": page.number, "hasMore": page.has_more, "games": games}


def _stats(words: Words, stats: Stats) -> protocol.StatsScreen:
    def best(win: Win | None) -> protocol.Best | None:
        return {"deal": win.deal, "moves": win.moves, "seconds": win.seconds} if win else None

    records = [
        protocol.GameRecord(
            game=words.show(variant),
            played=record.played,
            won=record.won,
            streak=record.streak,
            bestStreak=record.best_streak,
            fewestMoves=best(record.fewest_moves),
            fastest=best(record.fastest),
            skill=stats.skill.get(variant.key, []) if variant == VARIANTS[variant.key] else None,
            levels=levels_in_words(words, record),
            meanMoves=record.mean_moves,
            meanSeconds=record.mean_seconds,
        )
        for variant, record in {stats.variant: Record(), **stats.records}.items()
    ]
    return {
        "screen": "stats",
        "name": isolated(stats.name),
        "records": records,
        "today": stats.today,
        "days": {day: played.name.lower() for day, played in stats.days.items()},
        "dailyStreak": stats.daily_streak,
        "honours": [each.text for each in honours_of(words, stats)],
        "earned": [_badge(words, each) for each in stats.badges if each.earned],
        "badgesInAll": len(stats.badges),
    }


def _badge(words: Words, held: Held) -> protocol.Badge:
    key = held.badge.key
    return {
        "name": words(f"badge.{key}"),
        "task": words(f"task.{key}"),
        "count": held.count,
        "goal": held.badge.goal,
        "emblem": badge_paths(key, earned=held.earned),
    }


def _journey(words: Words, journey: Journey) -> protocol.JourneyScreen:
    chapters = [
        protocol.Chapter(
            name=words(f"chapter.{key}"),
            idea=words(f"idea.{key}"),
            first=stages[0].number,
            stars=[journey.stars[each.number] for each in stages],
        )
        for key, stages in journey.chapters.items()
    ]
    return {
        "screen": "journey",
        "game": journey.variant.key,
        "games": list(JOURNEYS),
        "chapters": chapters,
        "lastOpen": journey.last_open,
        "next": journey.next.number if journey.next else None,
    }


def _standings(standings: list[Standing], player: int) -> list[protocol.Standing]:
    return [
        protocol.Standing(
            id=str(each.player),
            rank=each.rank,
            name=isolated(each.name),
            you=each.player == player,
            helped=each.helped,
            wins=each.wins,
            points=each.points,
            moves=each.moves,
            undos=each.undos,
            seconds=each.seconds,
        )
        for each in standings
    ]


def _leaderboard(listing: Listing, player: int) -> protocol.LeaderboardScreen:
    return {
        "screen": "leaderboard",
        "game": listing.game.key if listing.game else None,
        "span": listing.span,
        "day": listing.day,
        "today": listing.today,
        "page": listing.page,
        "pages": listing.pages,
        "standings": _standings(listing.standings, player),
    }
