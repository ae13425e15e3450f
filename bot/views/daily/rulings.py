"""What a manager sees of members' dailies, and the controls for ruling on them."""

from collections.abc import Callable

from bot.service.daily.rulings import Case, Overview
from bot.service.errors import Name
from bot.views import descriptions
from bot.views.play.sharing import replay_drawing, replay_picture
from bot.views.reply import MOST_CHOICES, Button, Choice, Control, Reply, Select, Style, Tap
from bot.views.server import panel_button, panel_menu
from bot.views.viewer import Viewer
from bot.views.words import Words, duration, isolated
from data.dailies import Entry
from data.records import Origin
from freecell.game import Game
from freecell.variants import VARIANTS

# A win that came in so few messages is marked.
_AS_IF_PASTED = 2


def _figures(words: Words, win: Entry) -> str:
    moves = descriptions.against_par(words, win.moves or 0, win.par)
    said = f"{moves} · {words.count('undo', win.undos)} · {duration(win.seconds or 0)}"
    said += f" · {words('share.helped')}" if win.helped else ""
    if win.messages is not None and win.messages <= _AS_IF_PASTED:
        said += f" · {words('win.entered', count=win.messages)}"
    return said


def _title(words: Words, win: Entry) -> str:
    if win.event:
        return f"{VARIANTS[win.variant].name} · {words('kind.event', stage=win.stage)}"
    return words("daily.name", game=VARIANTS[win.variant], day=win.day)


def show_overview(viewer: Viewer, found: Overview) -> Reply:
    words = viewer.words
    wins = {
        (each.player, each.day): Choice(
            f"{isolated(each.name)} · {each.day}",
            f"server member <@{each.player}> {each.day}",
            _figures(words, each),
        )
        # Of a member's wins of one day, the one that is first in the list is described.
        for each in [*found.wins, *reversed(found.wins)]
    }
    excluded = [
        Choice(isolated(name), f"server member <@{player}>", words("ruling.excluded_short"))
        for player, name in found.excluded.items()
    ]
    voids = dict.fromkeys(
        Choice(
            f"{isolated(name)} · {void.day}",
            f"server member <@{void.player}> {void.day}",
            words("ruling.void_short"),
        )
        for void, name in found.voids
    )
    menus = {"recent_wins": [*wins.values()], "rulings": [*excluded, *voids]}
    rows = [panel_menu(viewer, name, each[:MOST_CHOICES]) for name, each in menus.items() if each]
    text = words("ruling.overview", wins=len(found.wins))
    return Reply(text, words, buttons=[*rows, [panel_button(viewer, "back", "show")]])


def show_case(viewer: Viewer, case: Case, done: str = "") -> Reply:
    """`done` is the key of what has just been ruled."""
    words, member = viewer.words, f"<@{case.player}>"
    name = words.show(Name(case.name)) if case.name else member
    lines = [words(f"ruling.{done}") if done else ""]
    lines.append(words("ruling.is_excluded" if case.excluded else "ruling.member", name=name))
    for win in case.wins:
        void = f" · **{words('ruling.void_short')}**" if win.variant in case.voided else ""
        lines.append(f"{_title(words, win)}: {_figures(words, win)}{void}")
    rows: list[list[Control]] = []
    watching = [
        Choice(_title(words, win), f"watch event e{win.event} {win.stage} {member}")
        if win.event
        else Choice(VARIANTS[win.variant].name, f"server watch {member} {win.variant} {case.day}")
        for win in case.wins[:MOST_CHOICES]
        if win.event or case.closed
    ]
    if watching:
        rows.append([Select(words("menu.watch"), Tap("", viewer.caller.id), watching)])
    elif case.wins:
        lines.append(words("ruling.still_open"))
    if case.voided:
        rows.append([panel_button(viewer, "unvoid", f"include {member} {case.day}")])
    elif case.wins:
        rows.append([panel_button(viewer, "void", f"void {member} {case.day}", Style.DANGER)])
    if case.excluded:
        rows.append([panel_button(viewer, "include", f"include {member}")])
    else:
        rows.append([panel_button(viewer, "exclude", f"exclude {member}", Style.DANGER)])
    rows.append([panel_button(viewer, "back", "results")])
    return Reply("\n".join(filter(None, lines)), words, buttons=rows)


def watched_replay(viewer: Viewer, win: Entry, origin: Origin, game: Game) -> Callable[[], bytes]:
    words = viewer.words
    banner = [words("picture.solved"), descriptions.against_par(words, game.moves, win.par)]
    return replay_drawing(viewer, game, origin, win.par, banner)


def show_watched(words: Words, win: Entry, animation: bytes) -> Reply:
    """It is secret, since the member may keep their games from everyone else."""
    title = _title(words, win)
    text = words("post.watching", name=Name(win.name), title=title, score=_figures(words, win))
    return Reply(
        text,
        words,
        picture=replay_picture(words, title, animation),
        buttons=[[Button(words("button.rule"), Tap(f"server member <@{win.player}> {win.day}"))]],
        confidential=True,
        for_others=True,
        reopen=f"server watch <@{win.player}> {win.variant} {win.day}",
    )
