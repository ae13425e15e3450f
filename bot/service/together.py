"""A channel's shared board, and the few rules that keep one member from wrecking it.

- Anyone may move, but not twice running within a minute. Taking a move back counts as a move.
- Only whoever made the last move may take it back.
- Anyone may ask for a hint after a minute without a move, and for the rescue once it is lost.
- A manager may always restart or end it. So may its only player, and anyone after a quiet day,
  or after a minute if nobody has moved on it yet.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.service import dealing, servers
from bot.service.daily import memberships
from bot.service.errors import Name, RefusedError
from bot.service.events import SharedBoardChanged
from bot.service.player import Player
from bot.service.resources import Resources
from bot.service.workers.limits import DEAL_IN_MOVES, REPLAY_COST
from data import members, players, shared_boards
from data.engines import Transaction
from data.errors import ConflictError
from data.records import Terms
from data.shared_boards import Deed, Made, SharedBoard, Stage
from freecell.deals import deal
from freecell.finishing import can_finish, steps_home
from freecell.game import Game, Step, opening
from freecell.phrases import Phrase, play_phrases
from freecell.position import Position
from freecell.solver import Verdict

TURN_SECONDS = 60
ABANDONED_SECONDS = 24 * 60 * 60
# Its whole history is read for each move.
MOST_MOVES = 500


@dataclass(frozen=True, slots=True)
class Together:
    """A shared board, all of which is public."""

    board: SharedBoard
    history: Sequence[Made]
    # Who did the board's last deed.
    doer: Name
    # Once it is won, the server's best before it, in moves over par.
    best_before: int | None

    @property
    def position(self) -> Position:
        return self.history[-1].step.position

    @property
    def game(self) -> Game:
        start = deal(self.board.deal, self.board.terms.variant)
        return Game(start, tuple(each.step for each in self.history))


async def by_id(resources: Resources, board: int) -> Together | None:
    async with resources.database.read() as tx:
        while found := await shared_boards.find(tx, board):
            together = await _with_history(tx, found)
            # Each statement of a read sees the latest commit, so a move may have come between.
            if await shared_boards.find(tx, board) == found:
                return together
    return None


async def _with_history(tx: Transaction, board: SharedBoard) -> Together:
    doer = await members.find(tx, board.server, board.deed_by) if board.deed_by else None
    best = await shared_boards.best_before(tx, board) if board.stage is Stage.WON else None
    return Together(board, await shared_boards.history(tx, board), Name(doer and doer.name), best)


async def here(player: Player, board: int | None = None) -> Together | None:
    """That board if it belongs to the player's channel, or else the one that is open there."""
    player.server()
    if board is None:
        async with player.database.read() as tx:
            board = await shared_boards.open_in(tx, player.caller.channel or 0)
    found = await by_id(player.resources, board) if board else None
    return found if found and found.board.channel == player.caller.channel else None


async def begin(player: Player, terms: Terms, number: int | None, language: str) -> Together:
    """If somebody else has begun one here meanwhile, the session runs the command again."""
    server, channel = player.server().id, player.caller.channel or 0
    servers.require_posting(player, channel)
    player.charge()
    player.charge_storage(DEAL_IN_MOVES)
    if number is None:
        number, par = await dealing.deal_on(player, terms, dealing.CASUAL_DEALS)
    elif terms.level:
        raise RefusedError("level_and_number")
    else:
        par = await _par_of_chosen(player, terms, number)
    board = SharedBoard(0, server, channel, language, terms, number, par, player.now, player.id)
    first = opening(deal(number, terms.variant), terms.autoplay)
    await _be_known(player)
    async with player.database.write() as tx:
        board = replace(board, id=await shared_boards.add(tx, board))
        await shared_boards.add_step(tx, board.id, 0, first, player.id)
        return await _with_history(tx, board)


async def _par_of_chosen(player: Player, terms: Terms, number: int) -> int:
    """A board that can be won from its deal can always be rescued."""
    start = opening(deal(number, terms.variant), terms.autoplay).position
    par = dealing.par_of(await player.solve(start, terms.autoplay, short=True))
    if par is None:
        raise RefusedError("together_lost_deal")
    return par


def require_current(together: Together, version: int) -> None:
    if together.board.version != version:
        raise RefusedError("together_too_late", name=together.doer)


async def move(player: Player, together: Together, phrases: Sequence[Phrase]) -> Together:
    board, mode = _for_turn_of(player, together), together.board.terms.autoplay
    step, *others = play_phrases(together.position, phrases, mode)
    if others:
        raise RefusedError("together_one_move")
    if board.moves >= MOST_MOVES:
        raise RefusedError("together_too_long", limit=MOST_MOVES)
    player.charge_storage(1)
    verdict = await player.resources.solver_pool.quick_verdict(player.id, step.position, mode)
    changed = replace(
        _gone_to(player, board, board.moves + 1),
        turn_of=player.id,
        lost=board.lost or verdict is Verdict.LOST,
        stage=Stage.WON if step.position.won else Stage.PLAYING,
    )
    return await _store(player, changed, Deed.MOVED, [step])


async def finish(player: Player, together: Together) -> Together:
    """The moves home that are all that is left count as one turn."""
    board, mode = _for_turn_of(player, together), together.board.terms.autoplay
    if not can_finish(together.position, mode):
        raise RefusedError("together_one_move")
    steps = steps_home(together.position, mode)
    player.charge_storage(len(steps))
    changed = replace(_gone_to(player, board, board.moves + len(steps)), stage=Stage.WON)
    return await _store(player, changed, Deed.MOVED, steps)


def _for_turn_of(player: Player, together: Together) -> SharedBoard:
    board = _in_play(together)
    if board.turn_of == player.id and (wait := _seconds_until(player, board, TURN_SECONDS)):
        raise RefusedError("together_wait", seconds=wait)
    return board


async def undo(player: Player, together: Together) -> Together:
    board = _in_play(together)
    if not board.moves:
        raise RefusedError("nothing_to_undo")
    if not can_undo(together) or board.turn_of != player.id:
        raise RefusedError("together_not_your_move")
    before, mode = together.history[-2].step.position, board.terms.autoplay
    verdict = await player.resources.solver_pool.quick_verdict(player.id, before, mode)
    changed = replace(_gone_to(player, board, board.moves - 1), lost=verdict is Verdict.LOST)
    return await _store(player, changed, Deed.UNDID)


def can_undo(together: Together) -> bool:
    """Whether the last thing that happened to the cards was a move, by someone still known."""
    board = together.board
    fresh = board.deed in {Deed.MOVED, Deed.HINTED} and board.moves > 0
    return fresh and board.turn_of is not None and together.history[-1].player == board.turn_of


async def hint(player: Player, together: Together) -> Together:
    board = _in_play(together)
    if wait := _seconds_until(player, board, TURN_SECONDS):
        raise RefusedError("together_hint_soon", seconds=wait)
    player.charge()
    found = await player.solve(together.position, board.terms.autoplay, short=True)
    if found.verdict is Verdict.UNKNOWN:
        raise RefusedError("rescue_unknown")
    first = next(iter(found.moves), None)
    changed = replace(board, hint=first, lost=first is None, helped=True)
    return await _store(player, changed, Deed.HINTED)


async def rescue(player: Player, together: Together) -> Together:
    """Back to the last position that can be won."""
    board = _in_play(together)
    if not board.lost:
        raise RefusedError("together_not_lost")
    player.charge()
    winnable, lost = 0, board.moves
    while lost - winnable > 1:
        middle = (winnable + lost) // 2
        found = await player.solve(together.history[middle].step.position, board.terms.autoplay)
        winnable, lost = (middle, lost) if found.moves else (winnable, middle)
    changed = replace(_gone_to(player, board, winnable), lost=False, helped=True, turn_of=None)
    return await _store(player, changed, Deed.RESCUED)


async def restart(player: Player, together: Together) -> Together:
    board = _in_charge_of(player, together)
    changed = replace(_gone_to(player, board, 0), lost=False, turn_of=None)
    return await _store(player, changed, Deed.RESTARTED)


async def end(player: Player, together: Together) -> Together:
    board = _in_charge_of(player, together)
    changed = replace(_gone_to(player, board, board.moves), stage=Stage.ENDED)
    return await _store(player, changed, Deed.ENDED)


def allow_replay(player: Player, together: Together) -> None:
    if together.board.stage is not Stage.WON:
        raise RefusedError("nothing_to_replay")
    player.charge(REPLAY_COST)
    player.end_turn()


def _in_play(together: Together) -> SharedBoard:
    if together.board.stage is not Stage.PLAYING:
        raise RefusedError("together_over")
    return together.board


def _in_charge_of(player: Player, together: Together) -> SharedBoard:
    board = _in_play(together)
    alone = {each.player for each in together.history} == {player.id}
    # A deal that nobody takes up must not hold the channel's one board for a day.
    untouched = board.version == 1
    abandoned = not _seconds_until(player, board, TURN_SECONDS if untouched else ABANDONED_SECONDS)
    if not (player.caller.manages_server or alone or abandoned):
        raise RefusedError("together_not_yours")
    return board


def _seconds_until(player: Player, board: SharedBoard, quiet: float) -> int:
    """How long until the cards have lain still for that long."""
    return max(math.ceil(board.moved_at + quiet - player.now), 0)


def _gone_to(player: Player, board: SharedBoard, moves: int) -> SharedBoard:
    return replace(board, moves=moves, version=board.version + 1, moved_at=player.now, hint=None)


async def _be_known(player: Player) -> None:
    """The board names its players as the server's members."""
    if player.stored.name_here is None:
        async with player.database.write() as tx:
            await players.lock(tx, player.id)
    await memberships.note_presence(player)


async def _store(
    player: Player, changed: SharedBoard, deed: Deed, steps: Sequence[Step] = ()
) -> Together:
    """Of two changes at once, the second raises ConflictError, and is then judged again."""
    await _be_known(player)
    changed = replace(changed, deed=deed, deed_by=player.id, revision=changed.revision + 1)
    async with player.resources.change() as change:
        if not await shared_boards.update(change.tx, changed):
            raise ConflictError(f"Shared board {changed.id} has changed")
        for number, step in enumerate(steps, changed.moves - len(steps) + 1):
            await shared_boards.add_step(change.tx, changed.id, number, step, player.id)
        change.events.append(SharedBoardChanged())
        return await _with_history(change.tx, changed)


async def outdated(resources: Resources) -> list[tuple[int, int]]:
    async with resources.database.read() as tx:
        return await shared_boards.outdated(tx)


async def note_shown(resources: Resources, shown: SharedBoard, message: int | None) -> int | None:
    """Record what the message shows, and return the board's earlier message if it had another."""
    async with resources.change() as change:
        await change.tx.lock("shared board", shown.id)
        stored = await shared_boards.find(change.tx, shown.id)
        await shared_boards.set_message(change.tx, shown.id, message, shown.revision)
        if stored and stored.revision > shown.revision:
            change.events.append(SharedBoardChanged())
    return stored.message if stored and stored.message != message else None


async def note_refreshed(resources: Resources, shown: SharedBoard, message: int | None) -> None:
    """Like `note_shown`, unless the board got another message meanwhile."""
    async with resources.database.write() as tx:
        await tx.lock("shared board", shown.id)
        stored = await shared_boards.find(tx, shown.id)
        if stored and stored.message == shown.message:
            await shared_boards.set_message(tx, shown.id, message, shown.revision)
