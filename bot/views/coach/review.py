"""The review of a game: a page for each of its worst moments."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

import render
from bot.service.coach.review import Moment, Review
from bot.service.coach.reviewing import BestLine, stamp_of
from bot.service.visibility import VisibleGame
from bot.views import descriptions
from bot.views.play.move_buttons import line_in_words
from bot.views.play.sharing import replay_drawing, replay_picture, table_button
from bot.views.reply import Button, Picture, Reply, Rows, Style, Table, Tap
from bot.views.viewer import Viewer
from bot.views.words import Words, words_for
from data.records import Status
from freecell.contrasts import Gain
from freecell.game import Game, position_after
from freecell.moves import Area, Move
from freecell.notation import format_move
from freecell.position import Position
from freecell.solver import Verdict


def show_review(
    viewer: Viewer, review: Review, animation: bytes | None, *, has_table: bool
) -> Reply:
    """Without the moment's `animation`, the picture is its first frame."""
    words, game, page = viewer.words, review.game, review.page
    title, moment = descriptions.title(words, game.origin), _shown(review)
    lines = [" ".join(summary(words, review)), _spent(words, review), praise(words, review)]
    if moment:
        told = [
            f"**({page}) {heading(words, moment)}** {lesson(words, moment)}",
            "❌ " + _line(words, "yours", moment.played),
            "✅ " + _line(words, "better", moment.instead),
            _shortcut_within(words, review, moment),
        ]
        # In a lost game, the moves that were merely slow matter least.
        lines = [*told, *lines] if review.is_lost else [*lines, *told]
    if viewer.caller.in_terminal:
        lines.append(_typed_ways(words, review))
    reply = Reply("\n".join(filter(None, lines)), words, confidential=game.private)
    reply.buttons, reply.reopen = _buttons(viewer, review, has_table), command(game, page)
    reply.facts["review"] = {
        "needed": list(review.needed),
        "moments": [_as_json(review, each) for each in review.moments],
    }
    draw = review_drawing(viewer, review, moving=False)
    if moment:
        name = words("review.title", title=title, number=moment.first)
        reply.picture = descriptions.position_picture(words, name, moment.position, draw)
        reply.table = Table(name, moment.position)
        if animation:
            reply.picture = replace(
                reply.picture, name="review.gif", draw=partial(bytes, animation)
            )
    elif game.moves and review.needed[0] is not None:
        reply.picture = Picture("review.png", draw, f"{title}. {words('review.caption')}", str)
    return reply


def _shown(review: Review) -> Moment | None:
    return review.moments[review.page - 1] if review.moments else None


def command(game: VisibleGame, page: int = 0, action: str = "") -> str:
    return f"moment {game.id} {stamp_of(game)} {page or ''} {action}".strip()


def _as_json(review: Review, moment: Moment) -> dict[str, object]:
    position, better = moment.position, []
    for move in moment.better:
        better.append(format_move(position, move))
        position = position_after(position, move, review.game.autoplay)
    return {"first": moment.first, "last": moment.last, "cost": moment.cost, "better": better}


def summary(words: Words, review: Review) -> list[str]:
    """The best line is the one yardstick here. Par comes from a weaker search."""
    lines, game, analysis = [], review.game, review.analysis
    won = game.status is Status.WON
    if won:
        automatic = game.moves - review.chosen
        key = "review.won_spelt_out" if automatic else "review.won"
        lines.append(words(key, moves=review.chosen, automatic=automatic))
        if analysis.deep is not None and review.chosen <= analysis.deep and not review.gap:
            key = "review.matched" if review.chosen == analysis.deep else "review.beaten"
            lines.append(words(key, moves=analysis.deep))
    elif not review.is_lost:
        still = analysis.verdict is Verdict.WINNABLE and analysis.losing
        lines.append(words("review.still_winnable" if still else f"review.{analysis.verdict}"))
    elif analysis.last_winnable is None:
        lines.append(words("coach.lost_at_deal" if analysis.exact else "coach.lost_early"))
    if review.gap:
        key = "review.gap" if won else "review.gap_so_far"
        lines.append(words(key, best=review.needed[0], gap=review.gap))
    return lines


def _spent(words: Words, review: Review) -> str:
    slow = [each for each in review.moments if each.cost]
    if not slow:
        return words("review.spread") if review.gap else ""
    costs = [f"{_moves(words, each)} +{each.cost}" for each in slow]
    rest = review.gap - sum(each.cost or 0 for each in slow)
    return words(
        "review.spent", costs=costs + [f"{words('review.elsewhere')} +{rest}"] * (rest > 0)
    )


def praise(words: Words, review: Review) -> str:
    sound, run = sum(cost == 0 for cost in review.costs.values()), review.best_run
    if not sound or review.chosen < 2 or (review.game.status is Status.WON and not review.gap):
        return ""
    facts = {"sound": sound, "moves": review.chosen + review.is_lost}
    if review.is_lost:
        return words("review.praise_first", **facts)
    if 0 < len(run) < sound:
        return words("review.praise", first=run[0], last=run[-1], run=len(run), **facts)
    return words("review.praise_some", **facts)


def _moves(words: Words, moment: Moment) -> str:
    key = "review.one_move" if moment.first == moment.last else "review.moves"
    return words(key, first=moment.first, last=moment.last)


def heading(words: Words, moment: Moment) -> str:
    harm = "slow_many" if moment.last > moment.first else moment.harm
    return words(f"review.{harm}", moves=_moves(words, moment), cost=moment.cost)


def lesson(words: Words, moment: Moment) -> str:
    """One sentence, which is true of the moment's two lines."""
    move = descriptions.move_in_words(words, moment.position, moment.better[0])
    found = moment.contrast
    if found is None:
        played = descriptions.move_in_words(words, moment.position, _first_move(moment.played))
        if moment.exact:
            return words("gain.lost", played=played, move=move)
        return f"{words('gain.maybe_lost', played=played, move=move)} {words('review.roughly')}"
    if found.gain is Gain.FURTHER_ON:
        moves = len(moment.better)
        return words("gain.further_on", move=move, better=moves, played=moves + (moment.cost or 0))
    return words(f"gain.{found.gain}", card=found.card, played=found.played, better=found.better)


def _shortcut_within(words: Words, review: Review, moment: Moment) -> str:
    """One that saves only part of what the moment cost, and so is not its better line."""
    if not moment.contrast or moment.contrast.gain in {Gain.SHORTCUT, Gain.DETOUR}:
        return ""
    for each in review.analysis.shortcuts:
        if moment.first <= each.first <= moment.last:
            key = "review.shortcut_within" if each.moves else "review.detour_within"
            way = line_in_words(words, review.shortcut_line(each))
            return words(key, first=each.first, last=each.last, moves=way)
    return ""


def _line(words: Words, whose: str, line: Game) -> str:
    return words("review.line", name=words(f"review.{whose}"), moves=line_in_words(words, line))


def _first_move(line: Game) -> Move:
    move = line.steps[1].move
    assert move is not None
    return move


def review_drawing(viewer: Viewer, review: Review, *, moving: bool) -> Callable[[], bytes]:
    # The picture keeps its suit symbols whatever the text does.
    words, moment = words_for(viewer.words.language), _shown(review)
    tracks = None
    if moment and moving:
        tracks = _track(words, "yours", moment.played), _track(words, "better", moment.instead)
    return partial(
        render.draw_review,
        title=descriptions.title(words, review.game.origin),
        detail=words("button.review"),
        needed=[point.needed for point in review.graph],
        lost={index for index, point in enumerate(review.graph) if point.proved_lost},
        numbers=[point.number for point in review.graph],
        moments=[_drawn(words, each) for each in review.moments],
        selected=review.page - 1,
        caption=words("review.caption"),
        lost_label=words("picture.lost"),
        tracks=tracks,
        look=viewer.look,
        labels=viewer.labels,
    )


def _short(words: Words, position: Position, move: Move) -> str:
    under = position.cards_at(move.target)
    target = under[-1] if under else words("review.cell") if move.target.area is Area.CELL else None
    card = position.cards_at(move.source)[-move.count]
    return f"{words.show(card)} → {words.show(target or move.target)}"


def _drawn(words: Words, moment: Moment) -> render.Moment:
    moves = _first_move(moment.played), moment.better[0]
    played, better = (_short(words, moment.position, move) for move in moves)
    played += f" (+{moment.cost})" if moment.cost else ""
    return render.Moment(moment.point, moment.position, *moves, played, better)


def _track(words: Words, whose: str, line: Game) -> render.Track:
    name = words(f"review.{whose}")
    captions = (
        f"{name} {number}/{line.moves}: {_short(words, before.position, step.move)}"
        for number, (before, step) in enumerate(pairwise(line.steps), 1)
        if step.move
    )
    return render.Track(line, [name, *captions])


def can_replay(review: Review) -> bool:
    return review.best is not None and not review.game.open


def _buttons(viewer: Viewer, review: Review, has_table: bool) -> Rows:
    words, game, page, owner = viewer.words, review.game, review.page, viewer.caller.id
    count = len(review.moments)
    pages = [
        Button(str(n), Tap(command(game, n), owner, edits=True), enabled=n != page)
        for n in range(1, count + 1)
        if count > 1
    ]
    actions = []
    if count:
        tap = Tap(command(game, page, "try"), owner)
        actions.append(Button(words("button.try"), tap, Style.PRIMARY))
    if can_replay(review):
        actions.append(Button(words("button.best"), Tap(command(game, page, "best"), owner)))
    if has_table:
        actions.append(table_button(viewer, command(game, page if count else 0)))
    return [row for row in (pages, actions) if row]


def _typed_ways(words: Words, review: Review) -> str:
    ways = [f"`review {n}`" for n in range(1, len(review.moments) + 1) if n != review.page]
    ways += [f"`review try {review.page}`"] if review.moments else []
    ways += ["`review best`"] if can_replay(review) else []
    return words("review.typed", ways=ways) if ways else ""


def best_drawing(viewer: Viewer, best: BestLine) -> Callable[[], bytes]:
    words = viewer.words
    banner = [words("button.best"), words.count("move", best.line.moves)]
    return replay_drawing(viewer, best.line, best.game.origin, None, banner)


def best_in_words(words: Words, best: BestLine) -> str:
    title = descriptions.title(words, best.game.origin)
    return words("review.best", title=title, moves=best.line.moves)


def show_best(viewer: Viewer, best: BestLine, animation: bytes) -> Reply:
    words, said = viewer.words, best_in_words(viewer.words, best)
    picture = replace(replay_picture(words, said, animation), in_words=partial(_written, best.line))
    reply = Reply(said, words, picture=picture, confidential=best.game.private)
    if viewer.caller.in_terminal:
        reply.text += f"\n{_written(best.line)}\n"
    reply.reopen = command(best.game, 1, "best")
    return reply


def _written(game: Game) -> str:
    """For a reader who gets no animation."""
    steps = pairwise(game.steps)
    typed = (format_move(before.position, step.move) for before, step in steps if step.move)
    return f"`{', '.join(each.removeprefix('m ') for each in typed)}`"
