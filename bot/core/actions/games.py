"""Starting, showing, leaving and going back to games."""

from bot.core.actions import dealing
from bot.core.actions.coach import eager_note
from bot.core.actions.daily import daily_lines
from bot.core.actions.leaving import ways_back
from bot.core.actions.manual import how_to_move
from bot.core.turn import Turn
from bot.core.views.board import Marks, show_board, title_of
from bot.service.errors import RefusedError
from bot.service.limits import THREAD_COST
from bot.views.reply import Reply
from data import slots
from data.records import Kind, Origin, Save, Status
from freecell.deals import deal
from freecell.game import Game
from freecell.solver import Solution, Verdict
from freecell.variants import VARIANTS, AutoPlay, Variant


async def new(
    turn: Turn, game: Variant | None = None, number: int | None = None, mode: AutoPlay | None = None
) -> Reply:
    variant = game or turn.variant
    autoplay = mode or turn.autoplay_for(variant)
    par: int | None
    if number is None:
        turn.charge()
        numbers = dealing.random_numbers(dealing.CASUAL_DEALS)
        number, par = await dealing.winnable_deal(turn.solver_pool, variant, autoplay, numbers)
        fresh, warning = Game.begin(deal(number, variant), autoplay), ""
    else:
        fresh = Game.begin(deal(number, variant), autoplay)
        turn.charge()
        solution = await dealing.assess(turn.solver_pool, fresh.start, autoplay)
        par, warning = dealing.par_of(solution), await _warning(turn, fresh, autoplay, solution)
    origin = Origin(Kind.CASUAL, variant, number)
    ways = await ways_back(turn, origin)
    save = await slots.begin(turn.database, turn.caller.id, origin, fresh, autoplay, par, turn.now)
    dealt = turn.words("game.dealt", title=title_of(turn, save), mode=autoplay)
    return await show_board(turn, save, dealt, warning, ways, how_to_move(turn, save))


async def _warning(turn: Turn, game: Game, mode: AutoPlay, solution: Solution | None) -> str:
    if solution is None or solution.verdict is Verdict.UNKNOWN:
        return turn.words("game.unchecked")
    if solution.verdict is Verdict.WINNABLE:
        return ""
    only_eager = await eager_note(turn, game.start, mode, "game.only_eager")
    return f"{turn.words('game.lost_deal')} {only_eager}".strip()


async def board(turn: Turn) -> Reply:
    save = turn.game()
    return await show_board(turn, save, _heading(turn, save), closing=await daily_lines(turn, save))


async def menu(turn: Turn) -> Reply:
    save = turn.game()
    return await show_board(turn, save, _heading(turn, save), marks=Marks(menu=True))


def _heading(turn: Turn, save: Save) -> str:
    if save.status is Status.WON:
        return ""
    return turn.words("game.showing", title=title_of(turn, save), moves=save.moves)


async def thread(turn: Turn) -> Reply:
    turn.server()
    if turn.caller.parent_channel is not None:
        raise RefusedError("already_thread")
    if not turn.caller.may_start_threads:
        raise RefusedError("threads_forbidden")
    turn.charge(THREAD_COST)
    reply = await board(turn)
    reply.private = reply.secret = False
    reply.thread_name = f"{turn.variant.name} · {turn.caller.name}"
    return reply


async def resume(turn: Turn) -> Reply:
    save = await slots.resume(turn.database, turn.caller.id, turn.now)
    if save is None:
        raise RefusedError("nothing_to_resume")
    return await _back_to(turn, save)


async def switch(turn: Turn, game: Variant | None = None, event: str | None = None) -> Reply:
    if event == "daily":
        names = [f"daily {key}" for key in ([game.key] if game else VARIANTS)]
    elif wanted := event or (game and game.key):
        names = [wanted]
    else:
        raise RefusedError("usage", usage=turn.words("usage.switch"))
    save = await slots.switch(turn.database, turn.caller.id, names, turn.now)
    if save is not None:
        return await _back_to(turn, save)
    if event:
        raise RefusedError(f"no_{event}_yet")
    return await new(turn, game)


async def _back_to(turn: Turn, save: Save) -> Reply:
    back = turn.words("game.back", title=title_of(turn, save), moves=save.moves)
    return await show_board(turn, save, back, closing=await daily_lines(turn, save))


async def restart(turn: Turn) -> Reply:
    left = turn.game()
    ways = await ways_back(turn, left.origin)
    save = await slots.restart(turn.database, left, turn.now)
    restarted = turn.words("game.restarted", title=title_of(turn, save))
    return await show_board(turn, save, restarted, ways)


async def resign(turn: Turn) -> Reply:
    return await show_board(turn, await slots.resign(turn.database, turn.game_in_play(), turn.now))
