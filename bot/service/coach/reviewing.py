"""Asking for a review, and what a player may do from one."""

import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.service import saves
from bot.service.boards.actions import Verb
from bot.service.boards.own import own_game
from bot.service.coach import analysing
from bot.service.coach.known_wins import Line
from bot.service.coach.review import Moment, Review
from bot.service.coach.trying import Tried, figure_after
from bot.service.errors import RefusedError
from bot.service.player import Player
from bot.service.visibility import VisibleGame, is_open
from bot.service.workers.limits import REPLAY_COST
from data import attempts, codec
from data import games as stored_games
from data.records import Kind, Origin, Save, Status
from freecell.game import Game
from freecell.rules import is_stuck
from freecell.solver import Verdict


class BestLine(NamedTuple):
    game: VisibleGame
    line: Game


class Trial(NamedTuple):
    """Moves that the player tries on a review's cards: after that move, or else at that moment."""

    game: int
    stamp: int
    after: int
    moment: int | None
    moves: Line
    # Whether a deep search must say no, before they are found worse than the best.
    closely: bool


async def open_current(player: Player) -> Save:
    """The current game, if it may be reviewed. Reviewing one that is not won is help."""
    board, save = own_game(player), player.save()
    board.require(Verb.REVIEW)
    if save.status is Status.PLAYING and not is_stuck(save.position):
        # In an open daily, the refusal itself would say that the game can be won.
        if board.is_open and not save.helped:
            raise RefusedError("review_too_soon")
        player.charge()
        if (await player.solve(save.position, save.autoplay)).verdict is not Verdict.LOST:
            raise RefusedError("review_too_soon")
    if save.status is not Status.WON:
        await board.note_help()
    return save


def stamp_of(game: Save | VisibleGame) -> int:
    """For a review's buttons. It changes when a card moves."""
    return zlib.crc32(f"{game.moves} {codec.encode_position(game.position)}".encode())


async def reopen(player: Player, game: int, stamp: int) -> Save:
    """The game of a review's button or address, if its cards lie as they did."""
    async with player.database.read() as tx:
        save = await stored_games.find(tx, game)
    if save is None or stamp != stamp_of(player.see(save)):
        raise RefusedError("review_outdated")
    # Anyone can work out the stamp of their own game, so it does not show that help was counted.
    if save.status is not Status.WON and not save.helped:
        raise RefusedError("review_outdated")
    own_game(player, save).require(Verb.REVIEW)
    return save


async def review_of(
    player: Player, save: Save, page: int, on_wait: Callable[[], None] | None
) -> Review:
    """With `on_wait`, which is called first, it waits for the whole analysis."""
    history = await player.history(save)
    if on_wait:
        analysis = await analysing.finished(player, save, history, on_wait)
    else:
        analysis = await analysing.so_far(player, save, history)
    review = Review(player.see(save), history, analysis, page)
    if analysis.needed:
        # The review keeps them. In a long game they would stall the event loop.
        await player.run_slow(lambda: (review.moments, review.costs))
    return review


async def best_line(player: Player, save: Save, review: Review) -> BestLine:
    """Like any replay, it waits until a daily closes."""
    if is_open(save.origin, player.now):
        raise RefusedError("secret")
    if review.best is None:
        raise RefusedError("no_best_line")
    player.charge(REPLAY_COST)
    await _note_line_shown(player, save)
    return BestLine(review.game, review.best)


async def try_moves(player: Player, trial: Trial) -> Tried:
    """While a daily is open this gives only the next move, as a hint in a practice would."""
    save = await reopen(player, trial.game, trial.stamp)
    player.charge()
    player.end_turn()
    review = await review_of(player, save, 0, None)
    if trial.after > save.moves or (trial.moment or 0) > len(review.analysis.losing):
        raise RefusedError("review_outdated")
    start, line = review.history.steps[trial.after].position, review.line_after(trial.after)
    if trial.moment:
        moment = review.moments[trial.moment - 1]
        start, line = moment.position, moment.better
    search = partial(figure_after, start, line, trial.moves, save.autoplay, closely=trial.closely)
    tried = await player.resources.solver_pool.run_once(player.id, search)
    await _note_line_shown(player, save)
    return replace(tried, line=tried.line[:1]) if is_open(save.origin, player.now) else tried


async def practise(player: Player, save: Save, moment: Moment) -> None:
    """A game of its own from the moment, whose hints follow the better line.

    Cards from an open daily stay secret until that closes.
    """
    closes_at = save.origin.closes_at if is_open(save.origin, player.now) else None
    origin = Origin(Kind.PRACTICE, save.variant, None, closes_at=closes_at)
    par = len(moment.better)
    game = Game.begin(moment.position, save.autoplay)
    await _note_line_shown(player, save)
    await saves.begin(player, origin, game, save.autoplay, par, reviewed=save.id)
    planned = replace(player.save(), line=moment.better)
    async with player.database.write() as tx:
        await stored_games.update_hint(tx, planned)
    player.saved = planned


async def _note_line_shown(player: Player, save: Save) -> None:
    """A later win of this deal could be a copy of the line, and so counts as helped."""
    async with player.database.write() as tx:
        await attempts.set_line_shown(tx, save.attempt)
