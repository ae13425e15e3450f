"""The service's values that the page lays out as screens."""

from bot.service.coach.review import Reviewed
from bot.service.daily.leaderboards import Listing
from bot.service.saves import Page
from bot.service.stats import Record, Stats, Win
from bot.views.coach import review as reviews
from bot.views.descriptions import title
from bot.views.play.game_list import state_in_words
from bot.views.reply import Screen
from bot.views.stats import honours_of
from bot.views.words import Words, isolated
from bot.web import boards, protocol


def screen(words: Words, value: Screen, player: int) -> protocol.Screen:
    match value:
        case Page():
            return _games(words, value)
        case Stats():
            return _stats(words, value)
        case Listing():
            return _leaderboard(value, player)
        case Reviewed():
            return _review(words, value)


def _games(words: Words, page: Page) -> protocol.GamesScreen:
    games = [
        protocol.ListedGame(
            id=each.id,
            title=title(words, each.origin),
            state=state_in_words(words, each),
            playedAt=each.played_at,
            current=each.id == page.current,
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
            overPar=record.over_par,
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
    }


def _leaderboard(listing: Listing, player: int) -> protocol.LeaderboardScreen:
    standings = [
        protocol.Standing(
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
        for each in listing.standings
    ]
    return {
        "screen": "leaderboard",
        "game": listing.game.key if listing.game else None,
        "span": listing.span,
        "day": listing.day,
        "today": listing.today,
        "page": listing.page,
        "pages": listing.pages,
        "standings": standings,
    }


def _review(words: Words, reviewed: Reviewed) -> protocol.ReviewScreen:
    game, review = reviewed
    moments = [
        protocol.Moment(
            point=each.point,
            lines=list(filter(None, reviews.moment_lines(words, game, each, page))),
            position=boards.position(each.position),
            played=boards.move(each.played),
            better=boards.move(each.better[0]),
            practice=reviews.command(game, page, "try"),
        )
        for page, each in enumerate(review.moments, 1)
    ]
    return {
        "screen": "review",
        "summary": reviews.summary(words, game, review),
        "needed": [point.needed for point in review.graph],
        "moments": moments,
        "best": reviews.command(game, 1, "best") if reviews.can_replay(game, review) else None,
    }
