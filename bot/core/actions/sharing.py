"""Pictures that stay, and letting others play the same cards."""

from functools import partial

from bot.core.actions import dealing
from bot.core.actions.daily import daily
from bot.core.actions.games import new
from bot.core.actions.transfer import begin_imported
from bot.core.turn import Turn
from bot.core.views.board import against_par, progress, title_of, win_banner
from bot.core.views.pictures import position_picture
from bot.service.errors import RefusedError
from bot.service.limits import REPLAY_COST
from bot.views.reply import Button, Picture, Reply, Role, Rows, Style
from bot.views.taps import Tap
from bot.views.words import duration, escape
from data import saves
from data.records import Save, Status
from freecell.game import Game
from freecell.variants import AutoPlay
from render import can_draw, draw_replay, draw_share


async def share(turn: Turn) -> Reply:
    save, words, name = turn.game(), turn.words, turn.caller.name
    won, par = save.status is Status.WON, save.par
    if par is None:
        turn.charge()
        par = await dealing.find_par(turn, save, save.autoplay)
    figures: dict[str, object] = {"moves": save.moves, "par": "–" if par is None else par}
    if won:
        figures |= {"hints": save.hints, "undos": save.undos}
        if save.result:
            figures["time"] = duration(save.result.seconds)
    title = title_of(turn, save)
    draw = partial(
        draw_share,
        save.position,
        title=title,
        player=name if can_draw(name) else "",
        facts=[(words(f"figure.{key}"), str(value)) for key, value in figures.items()],
        headline=words("picture.solved") if won else "",
        last=save.step,
        look=turn.look,
        labels=turn.labels,
    )
    score = against_par(words, save.moves, par) if won else progress(words, save.moves, par)
    reply = turn.note("share.won" if won else "share.playing", title=title, score=score)
    reply.text = _signed(turn, reply.text)
    reply.picture = position_picture(words, f"{title}. {score}", save.position, draw)
    reply.for_others = True
    reply.buttons = _post_buttons(turn, save)
    return reply


async def replay(turn: Turn) -> Reply:
    save, words = turn.game(), turn.words
    if turn.is_secret(save):
        raise RefusedError("secret")
    if not save.moves:
        raise RefusedError("nothing_to_replay")
    turn.charge(REPLAY_COST)
    game = await saves.history(turn.database, save)
    turn.release()
    title = title_of(turn, save)

    def caption(number: int) -> str:
        """Asked for as each frame is drawn."""
        turn.resources.give_way()
        return progress(words, number, save.par)

    draw = partial(
        draw_replay,
        game,
        title=title,
        detail=caption,
        banner=win_banner(words, save),
        look=turn.look,
        labels=turn.labels,
    )
    animation = await turn.resources.slow_lane.run(draw)
    said = words("share.replay", title=title, moves=save.moves)
    picture = Picture(
        "replay.gif", partial(bytes, animation), said, lambda: words("share.no_replay")
    )
    buttons = _post_buttons(turn, save)
    return Reply(_signed(turn, said), words, picture=picture, buttons=buttons, for_others=True)


def _signed(turn: Turn, text: str) -> str:
    return f"**{escape(turn.caller.name)}** · {text}" if turn.caller.name else text


def _post_buttons(turn: Turn, save: Save) -> Rows:
    removal = Button(turn.words("button.remove"), Tap("remove", turn.caller.id))
    return [[_play_button(turn, save), removal]]


def _play_button(turn: Turn, save: Save) -> Button:
    """A number outlives the game it came from, but a secret one may not go in a button."""
    number = None if turn.is_secret(save) else save.origin.deal
    command = f"same {save.id}" if number is None else f"new {save.variant.key} {number}"
    return Button(turn.words("button.play_deal"), Tap(command), Style.GOOD)


async def remove(turn: Turn) -> Reply:
    return Reply(turn.words("share.removed"), turn.words, role=Role.REMOVAL, private=True)


async def offer(turn: Turn, game_id: int) -> Reply:
    """The answer to a tap on someone else's board."""
    save = await _shared_game(turn, game_id)
    reply = turn.note("share.offer", title=title_of(turn, save))
    reply.buttons, reply.private = [[_play_button(turn, save)]], True
    return reply


async def same(turn: Turn, game_id: int) -> Reply:
    save = await _shared_game(turn, game_id)
    if turn.is_secret(save):
        return await daily(turn, save.variant)
    if save.origin.deal is not None:
        return await new(turn, save.variant, save.origin.deal)
    turn.charge()
    game = Game.begin(await saves.start(turn.database, save), AutoPlay.OFF)
    return await begin_imported(turn, game, None, turn.words("transfer.board"))


async def _shared_game(turn: Turn, game_id: int) -> Save:
    save = await saves.find(turn.database, game_id)
    if save is None:
        raise RefusedError("game_gone")
    if save.race_running:
        raise RefusedError("race_board")
    return save
