"""Posts that are made for others to see."""

from collections.abc import Callable
from functools import partial

from bot.service.sharing import Offer, Shared
from bot.service.visibility import VisibleGame
from bot.views import descriptions, endings
from bot.views.reply import Button, Picture, Reply, Rows, Style
from bot.views.taps import Tap
from bot.views.viewer import Viewer
from bot.views.words import Words, duration, escape
from data.records import Origin
from freecell.cards import DECK
from freecell.game import Game
from freecell.variants import VARIANTS
from render import can_draw, draw_replay, draw_share


def show_share(viewer: Viewer, shared: Shared) -> Reply:
    words, title = viewer.words, descriptions.title(viewer.words, shared.origin)
    if shared.won:
        score = descriptions.against_par(words, shared.moves, shared.par)
        score += f", {words('share.helped')}" if shared.helped else ""
    else:
        score = descriptions.progress(words, shared.moves, shared.par)
        score += f" · {words('share.cards_home', home=shared.cards_home, deck=len(DECK))}"
    said = words("share.won" if shared.won else "share.playing", title=title, score=score)
    return Reply(
        _signed(viewer, said),
        words,
        picture=_picture(viewer, shared, title, f"{title}. {score}"),
        buttons=_post_buttons(viewer, shared.id, shared.origin),
        for_others=True,
    )


def _picture(viewer: Viewer, shared: Shared, title: str, heading: str) -> Picture | None:
    words = viewer.words
    figures: dict[str, object] = {"moves": shared.moves, "par": shared.par or "–"}
    if shared.won:
        figures |= {"hints": shared.hints, "undos": shared.undos}
    if shared.seconds is not None:
        figures["time"] = duration(shared.seconds)
    if shared.cards is None:
        return None
    position = shared.cards.step.position
    draw = partial(
        draw_share,
        position,
        title=title,
        player=viewer.name if can_draw(viewer.name) else "",
        facts=[(words(f"figure.{key}"), str(value)) for key, value in figures.items()],
        headline=words("picture.solved") if shared.won else "",
        last=shared.cards.step,
        look=viewer.look,
        labels=viewer.labels,
    )
    return descriptions.position_picture(words, heading, position, draw)


def replay_drawing(viewer: Viewer, game: VisibleGame, history: Game) -> Callable[[], bytes]:
    words = viewer.words
    return partial(
        draw_replay,
        history,
        title=descriptions.title(words, game.origin),
        detail=partial(descriptions.progress, words, par=game.par),
        banner=endings.banner(words, game),
        look=viewer.look,
        labels=viewer.labels,
    )


def show_replay(viewer: Viewer, game: VisibleGame, animation: bytes) -> Reply:
    words = viewer.words
    said = words("share.replay", title=descriptions.title(words, game.origin), moves=game.moves)
    picture = replay_picture(words, said, animation)
    buttons = _post_buttons(viewer, game.id, game.origin)
    return Reply(_signed(viewer, said), words, picture=picture, buttons=buttons, for_others=True)


def replay_picture(words: Words, alt: str, animation: bytes) -> Picture:
    return Picture("replay.gif", partial(bytes, animation), alt, partial(words, "share.no_replay"))


def show_offer(viewer: Viewer, offer: Offer) -> Reply:
    """The answer to a tap on someone else's board."""
    reply = viewer.note("share.offer", title=descriptions.title(viewer.words, offer.origin))
    reply.buttons, reply.private = [[_play_button(viewer.words, offer.id, offer.origin)]], True
    return reply


def _signed(viewer: Viewer, text: str) -> str:
    return f"**{escape(viewer.name)}** · {text}" if viewer.name else text


def _post_buttons(viewer: Viewer, game: int, origin: Origin) -> Rows:
    removal = Button(viewer.words("button.remove"), Tap("remove", viewer.id))
    return [[_play_button(viewer.words, game, origin), removal]]


def _play_button(words: Words, game: int, origin: Origin) -> Button:
    """By number where it is known, since that outlives the game it came from."""
    variant = origin.variant
    cells = "" if variant == VARIANTS[variant.key] else f" {variant.cells} cells"
    command = f"same {game}" if origin.deal is None else f"new {variant.key} {origin.deal}{cells}"
    return Button(words("button.play_deal"), Tap(command), Style.GOOD)
