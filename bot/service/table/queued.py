"""Storing the actions that a browser makes by itself, and sends when it can.

Each is committed together with a receipt, so sending the same ones again is harmless. Each is dated
by when it was made, so that the order of arrival decides nothing but a contest's ranks.
"""

from dataclasses import dataclass, replace

from bot.service import clocks, saves
from bot.service.boards.actions import Verb
from bot.service.boards.own import own_game
from bot.service.errors import RefusedError
from bot.service.player import Player, Queued
from bot.service.table import placing
from bot.service.table.lines import Arrival, Choose, Due, GoTo, MakeMoves, Restart, played
from bot.service.table.placing import Held
from bot.service.visibility import Address
from bot.service.workers.limits import QUEUED_PER_COMMAND
from data import attempts, games, players, receipts
from data.receipts import Receipt
from data.records import Save

# A browser's actions are dated at least this far apart, so that their times tell their order.
_TICK_SECONDS = 0.00001


@dataclass(frozen=True, slots=True)
class Stored:
    # When the last of the actions was made, by the server's clock.
    made_at: float
    # The state of the game that they all went into, if that was as the page had it.
    applied_to: Address | None = None


async def store(player: Player, sign_in: int, arrival: Arrival) -> Stored:
    async with player.database.read() as tx:
        receipt = await receipts.find(tx, sign_in, arrival.visit)
    if receipt is None:
        raise RefusedError("signed_out")
    if receipt.done >= arrival.done + len(arrival.actions):
        return Stored(receipt.made_at)
    player.resources.commands.spend(player.id, len(arrival.actions) // QUEUED_PER_COMMAND)
    # The first action of a visit adds its receipt.
    player.charge_storage(0 if receipt.done else 1)
    named = await placing.named_by(player, arrival)
    due = await _due(player, sign_in, arrival, receipt, named)
    stored = Stored(due[-1].queued.made_at)
    if named and named.stands_at(due[0].before):
        save = named.save
        if len(due) == len(arrival.actions):
            stored = replace(stored, applied_to=Address(save.id, save.version))
    elif found := await placing.find_room(player, arrival, named, due):
        save, due = found
    else:
        return stored
    for each in due:
        save = await _apply(player, save, each, arrival)
    return stored


async def _due(
    player: Player, sign_in: int, arrival: Arrival, receipt: Receipt, named: Held | None
) -> list[Due]:
    now, line, due = player.now, arrival.line, list[Due]()
    # The time on the way is unknown, so an action's age alone could date it before its causes.
    causes = (arrival.chosen_at, arrival.after, receipt.made_at)
    at = max((each for each in causes if each < now + saves.AHEAD_SECONDS), default=0)
    if arrival.actions[0].age is None:
        at = max(at, await _earliest_time(player, arrival, named))
    seconds = arrival.seconds
    if seconds is None:
        seconds = (named.save.clock.seconds or 0) if named else 0
    for number, timed in enumerate(arrival.actions, arrival.done + 1):
        before, line, seconds = line, line.after(timed.action), seconds + timed.seconds
        if number > receipt.done:
            at = max(at + _TICK_SECONDS, 0 if timed.age is None else now - timed.age)
            replacing, receipt = receipt.done, Receipt(arrival.visit, number, at)
            due.append(
                Due(timed.action, before, line, Queued(sign_in, receipt, replacing, seconds))
            )
    return due


async def _earliest_time(player: Player, arrival: Arrival, named: Held | None) -> float:
    """For actions of unknown age, so that they take over from nothing newer."""
    if named:
        as_left = named.stands_at(arrival.line) and named.save.played_at
        return as_left or named.save.began_at
    async with player.database.read() as tx:
        return arrival.after or ((await players.choice(tx, player.id)).at or player.now) - 1


async def _apply(player: Player, save: Save, due: Due, arrival: Arrival) -> Save:
    """To a game that stands at the line on which the action was made. Returns it as changed."""
    current, player.queued = player.saved, due.queued
    board, verb = own_game(player, save), _verb_for(due)
    if refusal := verb and board.why_not(verb):
        raise refusal
    if isinstance(due.action, MakeMoves):
        steps = played(save.position, due.action.steps, save.origin, save.autoplay)
        await board.add_steps(steps)
    elif isinstance(due.action, GoTo):
        await board.go_to(due.action.number)
    else:
        return await _turn_to(player, save, due, arrival)
    changed = player.save()
    if not (isinstance(current, Save) and current.id == save.id):
        player.saved = current
    return changed


def _verb_for(due: Due) -> Verb | None:
    match due.action:
        case MakeMoves():
            return Verb.MOVE
        case GoTo(number):
            return Verb.UNDO if number < due.before.moves else Verb.REDO
    return Verb.RESTART if isinstance(due.action, Restart) else None


async def _turn_to(player: Player, save: Save, due: Due, arrival: Arrival) -> Save:
    """For an action that moves no card."""
    queued, chooses = due.queued, isinstance(due.action, Choose | Restart)
    async with player.resources.change() as change:
        tx = change.tx
        await players.lock(tx, player.id)
        await games.hold(tx, save)
        await receipts.store(tx, queued.sign_in, queued.receipt, queued.replacing)
        if chooses:
            await attempts.add_undos(tx, save.attempt, due.before.undos_in(due.action))
            await placing.choose(player, change, save, queued.made_at, arrival)
            save = await games.fetch(tx, save.id)
        save = replace(save, clock=clocks.after_page(save, queued.seconds, queued.made_at))
        await games.set_clock(tx, save.id, save.clock)
    if chooses:
        await player.reload()
    return save
