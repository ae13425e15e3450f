"""The review of a game: a page for each of its worst moments."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

import render
from bot.service.coach.review import Harm, Moment, Review, Reviewed, stamp_of
from bot.service.visibility import VisibleGame
from bot.views import descriptions
from bot.views.coach.hints import reason_in_words
from bot.views.play.move_buttons import move_label
from bot.views.play.sharing import replay_drawing, replay_picture
from bot.views.reply import Button, Picture, Reply, Rows, Style, Table, Tap
from bot.views.viewer import Viewer
from bot.views.words import Words, words_for
from data.records import Status
from freecell.game import Game, position_after
from freecell.moves import Area, Move
from freecell.notation import format_move
from freecell.position import Position
from freecell.reasons import reasons
from freecell.solver import Verdict

_PLAN_MOVES = 4


def show_review(viewer: Viewer, game: VisibleGame, review: Review, page: int) -> Reply:
    """`page` counts the moments from 1."""
    words, title = viewer.words, descriptions.title(viewer.words, game.origin)
    moment = review.moments[page - 1] if review.moments else None
    lines = summary(words, game, review)
    if moment:
        told = moment_lines(words, game, moment, page)
        # In a lost game, the moves that were merely slow matter least.
        lines = [*told, *lines] if review.loss else [*lines, *told]
    if viewer.caller.in_terminal:
        lines.append(_typed_ways(words, game, review, page))
    reply = Reply("\n".join(filter(None, lines)), words, confidential=game.private)
    reply.buttons, reply.reopen = _buttons(viewer, game, review, page), command(game, page)
    reply.screen = Reviewed(game, review)
    reply.facts["review"] = {
        "needed": list(review.needed),
        "moments": [{"first": m.first, "last": m.last, "cost": m.cost} for m in review.moments],
    }
    draw = partial(
        render.draw_review,
        title=title,
        detail=words("button.review"),
        needed=[point.needed for point in review.graph],
        lost={index for index, point in enumerate(review.graph) if point.proved_lost},
        numbers=[point.number for point in review.graph],
        moments=[_drawn(words, each) for each in review.moments],
        selected=page - 1,
        caption=words("review.caption"),
        lost_label=words("picture.lost"),
        look=viewer.look,
        labels=viewer.labels,
    )
    if moment:
        heading = words("review.title", title=title, number=moment.first)
        reply.picture = descriptions.position_picture(words, heading, moment.position, draw)
        reply.table = Table(heading, moment.position)
    elif game.moves and review.needed[0] is not None:
        reply.picture = Picture("review.png", draw, f"{title}. {words('review.caption')}", str)
    return reply


def command(game: VisibleGame, page: int, action: str = "") -> str:
    return f"moment {game.id} {stamp_of(game)} {page} {action}".strip()


def summary(words: Words, game: VisibleGame, review: Review) -> list[str]:
    """The best line is the one yardstick here. Par comes from a weaker search."""
    lines, won = [], game.status is Status.WON
    if won:
        automatic = game.moves - review.chosen
        key = "review.won_spelt_out" if automatic else "review.won"
        lines.append(words(key, moves=review.chosen, automatic=automatic))
        if review.deep is not None and review.chosen <= review.deep and not review.gap:
            key = "review.matched" if review.chosen == review.deep else "review.beaten"
            lines.append(words(key, moves=review.deep))
    elif review.loss is None:
        rescued = any(each.harm is Harm.RESCUED for each in review.moments)
        still = review.verdict is Verdict.WINNABLE and rescued
        lines.append(words("review.still_winnable" if still else f"review.{review.verdict}"))
    elif review.loss.last_winnable is None:
        lines.append(words("coach.lost_at_deal" if review.loss.exact else "coach.lost_early"))
    if review.gap:
        key = "review.gap" if won else "review.gap_so_far"
        key += "" if any(each.cost for each in review.moments) else "_spread"
        lines.append(words(key, best=review.needed[0], gap=review.gap, costs=_costs(words, review)))
    return lines


def _costs(words: Words, review: Review) -> list[str]:
    slow = [each for each in review.moments if each.cost]
    costs = [f"{_moves(words, each)} +{each.cost}" for each in slow]
    rest = review.gap - sum(each.cost or 0 for each in slow)
    return [*costs, f"{words('review.elsewhere')} +{rest}"] if rest > 0 else costs


def _moves(words: Words, moment: Moment) -> str:
    key = "review.one_move" if moment.first == moment.last else "review.moves"
    return words(key, first=moment.first, last=moment.last)


def moment_lines(words: Words, game: VisibleGame, moment: Moment, page: int) -> list[str]:
    position, plan = moment.position, []
    for move in moment.better[:_PLAN_MOVES]:
        in_words = descriptions.move_in_words(words, position, move)
        plan.append(in_words if words.spoken else move_label(position, move))
        position = position_after(position, move, game.autoplay)
    harm = "wander" if moment.last > moment.first else moment.harm
    played = descriptions.move_in_words(words, moment.position, moment.played)
    said = words(f"review.{harm}", moves=_moves(words, moment), played=played, cost=moment.cost)
    why = reason_in_words(words, reasons(moment.position, moment.better, game.autoplay))
    better = descriptions.move_in_words(words, moment.position, moment.better[0])
    return [
        f"**({page})** {said} {'' if moment.exact else words('review.roughly')}".strip(),
        f"{words('review.better', move=better)} {why}",
        words("review.then", plan=plan[1:]) if plan[1:] else "",
    ]


def _short(words: Words, position: Position, move: Move) -> str:
    under = position.cards_at(move.target)
    target = under[-1] if under else words("review.cell") if move.target.area is Area.CELL else None
    card = position.cards_at(move.source)[-move.count]
    return f"{words.show(card)} → {words.show(target or move.target)}"


def _drawn(words: Words, moment: Moment) -> render.Moment:
    # The picture keeps its suit symbols whatever the text does.
    played, better = (
        _short(words_for(words.language), moment.position, move)
        for move in (moment.played, moment.better[0])
    )
    played += f" (+{moment.cost})" if moment.cost else ""
    return render.Moment(
        moment.point, moment.position, moment.played, moment.better[0], played, better
    )


def can_replay(game: VisibleGame, review: Review) -> bool:
    return bool(review.best[1]) and not game.open


def _buttons(viewer: Viewer, game: VisibleGame, review: Review, page: int) -> Rows:
    words, count = viewer.words, len(review.moments)
    pages = [
        Button(str(n), Tap(command(game, n), viewer.caller.id, edits=True), enabled=n != page)
        for n in range(1, count + 1)
        if count > 1
    ]
    actions = []
    if count:
        tap = Tap(command(game, page, "try"), viewer.caller.id)
        actions.append(Button(words("button.try"), tap, Style.PRIMARY))
    if can_replay(game, review):
        actions.append(
            Button(words("button.best"), Tap(command(game, page, "best"), viewer.caller.id))
        )
    return [row for row in (pages, actions) if row]


def _typed_ways(words: Words, game: VisibleGame, review: Review, page: int) -> str:
    ways = [f"`review {n}`" for n in range(1, len(review.moments) + 1) if n != page]
    ways += [f"`review try {page}`"] if review.moments else []
    ways += ["`review best`"] if can_replay(game, review) else []
    return words("review.typed", ways=ways) if ways else ""


def best_drawing(viewer: Viewer, game: VisibleGame, best: Game) -> Callable[[], bytes]:
    words = viewer.words
    banner = [words("button.best"), words.count("move", best.moves)]
    return replay_drawing(viewer, best, game.origin, None, banner)


def show_best(viewer: Viewer, game: VisibleGame, best: Game, animation: bytes) -> Reply:
    words = viewer.words
    said = words("review.best", title=descriptions.title(words, game.origin), moves=best.moves)
    picture = replace(replay_picture(words, said, animation), in_words=partial(_written, best))
    reply = Reply(said, words, picture=picture, confidential=game.private)
    if viewer.caller.in_terminal:
        reply.text += f"\n{_written(best)}\n"
    reply.reopen = command(game, 1, "best")
    return reply


def _written(game: Game) -> str:
    """For a reader who gets no animation."""
    steps = pairwise(game.steps)
    typed = (format_move(before.position, step.move) for before, step in steps if step.move)
    return f"`{', '.join(each.removeprefix('m ') for each in typed)}`"
