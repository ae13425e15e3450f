"""Hints, verdicts, and the way back from a lost position."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from bot.service import dealing
from bot.service.coach.losses import Loss, find_loss
from bot.service.errors import RefusedError
from bot.service.play import moves
from bot.service.player import Player
from bot.service.puzzles import solving
from bot.service.visibility import allows_coaching
from data import attempts, games
from data.records import Kind, Save
from freecell.game import Game, play, wins
from freecell.moves import Move
from freecell.reasons import Reason, reasons
from freecell.solver import Solution, Verdict
from freecell.variants import AutoPlay


class EagerBlame(StrEnum):
    """What eager auto-play lost, that `safe` would have won."""

    POSITION = auto()
    MOVE = auto()
    DEAL = auto()


@dataclass(frozen=True, slots=True)
class Advice:
    verdict: Verdict
    # The winning line, where a hint was asked for.
    line: tuple[Move, ...] = ()
    reasons: tuple[Reason, ...] = ()
    loss: Loss | None = None
    blame: EagerBlame | None = None


def require_coaching(player: Player, save: Save) -> Save:
    if not allows_coaching(save.origin, player.now):
        is_puzzle = save.origin.kind is Kind.PUZZLE
        raise RefusedError("no_help_in_puzzle" if is_puzzle else "no_help_in_race")
    return save


async def hint(player: Player) -> Advice:
    """It counts as a hint only if it offers a move, and once for each position."""
    save = require_coaching(player, player.save_in_play())
    advice = await _advise(player, save, short=True)
    if advice.line:
        new_hints = int(save.hinted_version != save.version)
        hinted = replace(
            save,
            line=advice.line,
            hinted_version=save.version,
            hints=save.hints + new_hints,
            helped=True,
        )
        async with player.database.write() as tx:
            await games.update_hint(tx, hinted)
            await attempts.add_help(tx, save.attempt, new_hints)
        player.saved = hinted
        return replace(advice, reasons=tuple(reasons(save.position, advice.line, save.autoplay)))
    if advice.verdict is Verdict.LOST:
        await note_help(player, save)
    return advice


async def check(player: Player) -> Advice:
    save = require_coaching(player, player.save_in_play())
    advice = await _advise(player, save, short=False)
    await note_help(player, save)
    return replace(advice, line=())


async def rescue(player: Player) -> Advice:
    """Undo to the advice's last winnable position, if it has one."""
    # Even a refusal gives the verdict away, so this is help as `check` is.
    if player.game().is_puzzle:
        raise RefusedError("no_puzzle_rescue")
    advice = await check(player)
    if advice.loss is None:
        raise RefusedError(f"rescue_{advice.verdict}")
    if advice.loss.last_winnable is not None:
        await moves.go_to(player, player.save(), advice.loss.last_winnable)
    return advice


async def note_help(player: Player, save: Save) -> None:
    """The version check keeps a win from slipping in, unhelped, while the solver works."""
    async with player.database.write() as tx:
        await games.hold(tx, save)
        await attempts.add_help(tx, save.attempt)
    player.saved = replace(save, helped=True)


async def _advise(player: Player, save: Save, *, short: bool) -> Advice:
    if save.origin.kind is Kind.PUZZLE:
        line = await solving.rest_of_answer(player, save)
        return Advice(Verdict.WINNABLE if line else Verdict.LOST, line)
    solution = await _solve(player, save, short=short)
    if solution.verdict is not Verdict.LOST:
        return Advice(solution.verdict, solution.moves)
    game = await player.history(save)
    loss = await find_loss(player, game, save.autoplay)
    return Advice(Verdict.LOST, loss=loss, blame=await _blame(player, game, save.autoplay, loss))


async def _solve(player: Player, save: Save, *, short: bool) -> Solution:
    """Keep to the hinted line while it wins: solving afresh each move can go in circles."""
    if wins(save.position, save.line, save.autoplay):
        return Solution(Verdict.WINNABLE, save.line)
    player.charge()
    return await player.solve(save.position, save.autoplay, short=short)


async def _blame(player: Player, game: Game, mode: AutoPlay, loss: Loss) -> EagerBlame | None:
    if await dealing.only_eager_loses(player, game.position, mode):
        return EagerBlame.POSITION
    if loss.last_winnable is None:
        position, blame = game.start, EagerBlame.DEAL
    else:
        # The losing move may have been sound, and only the cards sent after it fatal.
        before, losing = game.steps[loss.last_winnable : loss.last_winnable + 2]
        assert losing.move is not None
        position, blame = play(before.position, losing.move, AutoPlay.OFF).position, EagerBlame.MOVE
    return blame if await dealing.only_eager_loses(player, position, mode) else None
