"""Posts that are made for others to see."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.service.boards.own import OwnView
from bot.service.daily.dailies import DailyResult
from bot.service.play.sharing import Offer, Shared
from bot.service.visibility import VisibleGame
from bot.views import descriptions
from bot.views.daily import dailies
from bot.views.play import own_captions
from bot.views.play.captions import captions_of
from bot.views.reply import Button, Picture, Reply, Rows, Style, Tap
from bot.views.viewer import Viewer
from bot.views.words import Words, duration, escape
from data.records import Origin
from freecell.cards import DECK
from freecell.game import Game
from freecell.variants import VARIANTS
from render import Highlight, draw_progress, draw_replay, draw_share, drawable_name


def show_share(viewer: Viewer, shared: Shared) -> Reply:
    words, title = viewer.words, descriptions.title(viewer.words, shared.origin)
    if shared.move_limit:
        score = descriptions.puzzle_name(words, shared.origin.goal, shared.move_limit)
        score += f", {words('share.helped')}" if shared.won and shared.helped else ""
    elif shared.won:
        score = descriptions.against_par(words, shared.moves, shared.par)
        score += f", {words('share.helped')}" if shared.helped else ""
    else:
        score = descriptions.progress(words, shared.moves, shared.par)
        score += f" · {words('share.cards_home', home=shared.cards_home, deck=len(DECK))}"
    # Of hidden cards, only a daily's and an event's are there for anyone to play.
    playable = shared.cards or shared.origin.day or shared.origin.event
    said = words("share.won" if shared.won else "share.playing", title=title, score=score)
    if shared.won and playable and not shared.move_limit:
        said += f" {words('share.beat_it')}"
    if isinstance(daily := shared.ending.contest, DailyResult) and daily.shape:
        said += f"\n{dailies.squares(words, daily)}"
    (buttons,) = _post_buttons(viewer, shared)
    return Reply(
        _signed(viewer, said),
        words,
        picture=_picture(viewer, shared, title, f"{title}. {score}"),
        buttons=[buttons if playable else buttons[1:]],
        for_others=True,
    )


def _picture(viewer: Viewer, shared: Shared, title: str, heading: str) -> Picture:
    words, cards = viewer.words, shared.cards
    pictured_name = drawable_name(viewer.caller.name, viewer.caller.username)
    figures: dict[str, object] = {"moves": shared.moves, "par": shared.par or "–"}
    if shared.won:
        figures |= {"hints": shared.hints, "undos": shared.undos}
    if shared.seconds is not None:
        figures["time"] = duration(shared.seconds)
    facts = [(words(f"figure.{key}"), str(value)) for key, value in figures.items()]
    headline = words("picture.solved") if shared.won else ""
    highlights = own_captions.highlights(words, shared, shared.ending) if shared.won else []
    if cards is None:
        draw = partial(
            draw_progress,
            title=title,
            player=pictured_name,
            cards_home=shared.cards_home,
            caption=words("picture.cards_home"),
            facts=facts,
            headline=headline,
            highlights=highlights,
            look=viewer.look,
        )
        return Picture("progress.png", draw, heading, str)
    draw = partial(
        draw_share,
        cards.step.position,
        title=title,
        player=pictured_name,
        facts=facts,
        headline=headline,
        last=cards.step,
        highlights=highlights,
        solved=cards.start if shared.won else None,
        look=viewer.look,
        labels=viewer.labels,
    )
    shown = cards.start if shared.won else cards.step.position
    return descriptions.position_picture(words, heading, shown, draw)


def replay_drawing(
    viewer: Viewer,
    game: Game,
    origin: Origin,
    par: int | None,
    banner: Sequence[str],
    highlights: Sequence[Highlight] = (),
) -> Callable[[], bytes]:
    """`banner` and `highlights` are for the last frame of a win."""
    return partial(
        draw_replay,
        game,
        title=descriptions.title(viewer.words, origin),
        detail=partial(descriptions.progress, viewer.words, par=par),
        banner=banner,
        highlights=highlights,
        look=viewer.look,
        labels=viewer.labels,
    )


def own_replay(viewer: Viewer, view: OwnView, history: Game) -> Callable[[], bytes]:
    captions, game = captions_of(viewer, view), view.facts.game
    return replay_drawing(
        viewer, history, game.origin, game.par, captions.banner(), captions.highlights()
    )


def show_replay(viewer: Viewer, game: VisibleGame, animation: bytes) -> Reply:
    words = viewer.words
    said = words("share.replay", title=descriptions.title(words, game.origin), moves=game.moves)
    picture = replay_picture(words, said, animation)
    buttons = _post_buttons(viewer, game)
    return Reply(_signed(viewer, said), words, picture=picture, buttons=buttons, for_others=True)


def replay_picture(words: Words, alt: str, animation: bytes) -> Picture:
    return Picture("replay.gif", partial(bytes, animation), alt, partial(words, "share.no_replay"))


def table_button(viewer: Viewer, screen: str) -> Button:
    """It opens the table at the screen that is that command's answer."""
    return Button(viewer.words("button.analyse"), Tap(f"launch screen {screen}", viewer.caller.id))


def show_offer(viewer: Viewer, offer: Offer) -> Reply:
    """The answer to a tap on someone else's board."""
    reply = viewer.note("share.offer", title=descriptions.title(viewer.words, offer.origin))
    reply.buttons, reply.prefer_ephemeral = [[_play_button(viewer.words, offer)]], True
    return reply


def _signed(viewer: Viewer, text: str) -> str:
    return f"**{escape(viewer.caller.name)}** · {text}" if viewer.caller.name else text


def _post_buttons(viewer: Viewer, game: Shared | VisibleGame) -> Rows:
    removal = Button(viewer.words("button.remove"), Tap("remove", viewer.caller.id))
    return [[_play_button(viewer.words, game), removal]]


def _play_button(words: Words, game: Shared | VisibleGame | Offer) -> Button:
    """By number where it is known, since that outlives the game it came from.

    It names the auto-play too, since that changes par and the count of moves.
    """
    variant, deal = game.origin.variant, game.origin.deal
    cells = "" if variant == VARIANTS[variant.key] else f" {variant.cells} cells"
    numbered = f"new {variant.key} {deal}{cells} {game.autoplay}"
    command = f"same {game.id}" if deal is None else numbered
    if deal is None and game.origin.event:
        command = f"event play e{game.origin.event} {game.origin.stage}"
    return Button(words("button.play_deal"), Tap(command), Style.GOOD)
