"""Moving cards, and taking moves back."""

from dataclasses import replace

from bot.core.actions import dealing
from bot.core.actions.daily import daily_lines
from bot.core.grammar import ChainError
from bot.core.turn import Turn
from bot.core.views import phrases
from bot.core.views.board import Marks, show_board
from bot.core.views.keypad import Pick, choices
from bot.service.errors import RefusedError
from bot.service.limits import MAX_GAME_MOVES
from bot.views.reply import Reply
from data import changes, players, saves
from data.records import Kind, Save, Status
from freecell.errors import IllegalMoveError
from freecell.game import Step, play
from freecell.intents import resolve
from freecell.moves import Move, Place, with_places_swapped
from freecell.notation import Intent
from freecell.position import Position
from freecell.variants import AutoPlay


async def move(turn: Turn, moves: list[tuple[str, Intent]]) -> Reply:
    save = turn.game_in_play()
    steps: list[Step] = []
    position, line = save.position, save.line
    for number, (text, intent) in enumerate(moves, 1):
        before = position
        try:
            made = resolve(before, intent)
            steps.append(play(before, made, save.autoplay))
        except IllegalMoveError as error:
            if len(moves) == 1:
                raise
            raise ChainError(number, text, error) from error
        position, line = steps[-1].position, _rest_of(line, before, made)
        # Published solutions often go on past the win.
        if position.won:
            break
    if save.moves + len(steps) > MAX_GAME_MOVES:
        raise RefusedError("game_too_long", limit=MAX_GAME_MOVES)
    if position.won and save.par is None:
        save = replace(save, par=await dealing.find_par(turn, save, save.autoplay))
    save = await changes.append(turn.database, save, steps, line, turn.now)
    words = turn.words
    last = phrases.move_in_words(words, before, made)
    said = words("move.made" if len(steps) == 1 else "move.chain", move=last, count=len(steps))
    said = f"{said} {phrases.sent_home(words, steps)}".strip()
    return await show_board(turn, save, said, closing=await daily_lines(turn, save))


def _rest_of(line: tuple[Move, ...], position: Position, made: Move) -> tuple[Move, ...]:
    """The hinted line after a move that follows it, even into another empty cell or column."""
    if not line or replace(made, target=line[0].target) != line[0]:
        return ()
    hinted, chosen = line[0].target, made.target
    if hinted == chosen:
        return line[1:]
    if hinted.area is not chosen.area or position.cards_at(hinted) or position.cards_at(chosen):
        return ()
    return with_places_swapped(line[1:], hinted, chosen)


async def pick(turn: Turn, source: Place, target: Place | None = None) -> Reply:
    """The first tap of a move. Nothing is stored: the next buttons carry whole moves."""
    save = turn.game_in_play()
    options = [move for move in choices(save.position, source) if target in {None, move.target}]
    if not options:
        return await show_board(turn, save, turn.words("board.outdated"))
    card = save.position.cards_at(source)[-max(move.count for move in options)]
    question = turn.words("board.how_many" if target else "board.where", card=card, target=target)
    marks = Marks(pick=Pick(source, options, splitting=target is not None))
    return await show_board(turn, save, question, marks=marks)


async def undo(turn: Turn, count: int = 1) -> Reply:
    save = _with_history(turn, count)
    if not save.moves:
        raise RefusedError("nothing_to_undo")
    count = min(count, save.moves)
    save = await seek(turn, save, save.moves - count)
    return await show_board(turn, save, turn.words("move.undone", count=count))


async def redo(turn: Turn, count: int = 1) -> Reply:
    save = _with_history(turn, count)
    if save.moves == save.recorded:
        raise RefusedError("nothing_to_redo")
    count = min(count, save.recorded - save.moves)
    save = await seek(turn, save, save.moves + count)
    redone = turn.words("move.redone", count=count)
    return await show_board(turn, save, redone, closing=await daily_lines(turn, save))


def _with_history(turn: Turn, count: int) -> Save:
    save = turn.game()
    if save.status is Status.RESIGNED:
        raise RefusedError("game_resigned")
    if count < 1:
        raise RefusedError("count_zero")
    return save


async def seek(turn: Turn, save: Save, number: int) -> Save:
    step = await saves.step(turn.database, save, number)
    return await changes.seek(turn.database, save, number, step, turn.now)


async def autoplay(turn: Turn, mode: AutoPlay | None = None) -> Reply:
    save, variant = turn.save, turn.variant
    if mode is None:
        return turn.note("autoplay.now", mode=save.autoplay if save else turn.autoplay_for(variant))
    said = turn.words(f"autoplay.{mode}", game=variant)
    if save is None:
        patch: dict[str, object] = {"autoplay": {variant.key: mode.value}}
        await players.set_preferences(turn.database, turn.caller.id, patch)
        return Reply(said, turn.words)
    if save.origin.kind in {Kind.DAILY, Kind.RACE}:
        raise RefusedError("fixed_autoplay", mode=save.autoplay)
    par = save.par
    if mode is not save.autoplay and save.status is not Status.WON:
        turn.charge()
        par = await dealing.find_par(turn, save, mode)
        # Turning auto-play off before the last move must not buy an easier par.
        if save.recorded and save.par is not None:
            par = min(save.par, par or save.par)
    save = await changes.set_autoplay(turn.database, save, mode, par, turn.now)
    return await show_board(turn, save, said)
