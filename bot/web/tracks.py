"""What the page's viewer steps through: an analysis, or a game that is only played back."""

from bot.service.coach.review import Harm, Moment, Review
from bot.service.coach.reviewing import BestLine, stamp_of
from bot.service.daily.dailies import WinnersGame
from bot.service.puzzles.solving import PuzzleAnswer
from bot.views.coach import review as reviews
from bot.views.daily.winners import play_command, watch_command, winner_in_words
from bot.views.descriptions import title
from bot.views.puzzles import answer_in_words, next_after
from bot.views.words import Words, isolated
from bot.web import boards, protocol
from freecell.game import Game


def _track(name: str, game: Game) -> protocol.Track:
    steps = [
        boards.step(each.move, (sent.source for sent in each.automatic))
        for each in game.steps
        if each.move
    ]
    return {"name": name, "opening": boards.position(game.steps[0].position), "steps": steps}


def analysis(words: Words, review: Review) -> protocol.AnalysisScreen:
    game, found = review.game, review.analysis
    costs = review.costs if review.needed else {}
    summary = (
        [" ".join(reviews.summary(words, review)), reviews.praise(words, review)]
        if found.finished
        else []
    )
    shortcuts = [
        protocol.Shortcut(
            after=each.first - 1,
            last=each.last,
            text=words("review.shortcut", better=len(each.moves), last=each.last),
            way=_track(words("viewer.shortcut"), review.shortcut_line(each)),
        )
        for each in found.shortcuts
        if each.moves
    ]
    lost_after = -1 if found.last_winnable is None else found.last_winnable
    return {
        "screen": "analysis",
        "address": reviews.command(game, review.page),
        "game": game.id,
        "stamp": stamp_of(game),
        "autoplay": game.autoplay,
        "track": _track(title(words, game.origin), review.history),
        "finished": found.finished,
        "summary": list(filter(None, summary)),
        "needed": list(review.needed),
        "lostAfter": lost_after if review.is_lost else None,
        "costs": {str(number - 1): cost for number, cost in costs.items()},
        "better": {
            str(after): boards.move(line[0])
            for after, line in found.lines.items()
            if costs.get(after + 1) or (review.is_lost and after == lost_after)
        },
        "moments": [
            _moment(words, review, page, each) for page, each in enumerate(review.moments, 1)
        ],
        "shortcuts": shortcuts,
        "page": review.page,
        "secret": game.open,
    }


def _moment(words: Words, review: Review, page: int, moment: Moment) -> protocol.Moment:
    taken_back = moment.harm is Harm.RESCUED
    return {
        "after": review.graph[moment.point].number if taken_back else moment.first - 1,
        "last": moment.last,
        "takenBack": taken_back,
        "heading": reviews.heading(words, moment),
        "lesson": reviews.lesson(words, moment),
        "played": _track(words("viewer.your_line"), moment.played),
        "better": _track(words("viewer.better_line"), moment.instead),
        "needed": len(moment.better),
        "practice": reviews.command(review.game, page, "try"),
    }


def playback(words: Words, value: BestLine | PuzzleAnswer | WinnersGame) -> protocol.PlaybackScreen:
    address, offers = None, {}
    match value:
        case BestLine():
            name, text = words("button.best"), reviews.best_in_words(words, value)
            tracks = [_track(name, value.line)]
        case PuzzleAnswer():
            name, text = words("button.answer"), answer_in_words(words, value)
            tracks, offers = [_track(name, value.line)], dict([next_after(value)])
        case WinnersGame(origin=origin):
            name, text = title(words, origin), winner_in_words(words, value)
            tracks = [
                _track(words("review.winners", name=isolated(value.standing.name)), value.game)
            ]
            tracks += [_track(words("review.own"), value.own)] if value.own else []
            address = watch_command(value)
            offers = {"play_deal": play_command(value)}
    controls = [
        protocol.Control(label=words(f"button.{key}"), command=command, enabled=True, primary=False)
        for key, command in offers.items()
    ]
    return {
        "screen": "playback",
        "address": address,
        "title": name,
        "text": text,
        "tracks": tracks,
        "controls": controls,
    }
