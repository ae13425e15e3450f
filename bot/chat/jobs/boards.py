"""Drawing boards for their live messages, when nobody has asked for them."""

from bot.app import Application
from bot.chat.jobs.live import Drawer
from bot.service.caller import Caller
from bot.service.kinds import shared
from bot.settings import Preferences
from bot.views.play.board import show_board
from bot.views.reply import Reply
from bot.views.viewer import Viewer
from data.live_messages import Live, LiveKind

_ANYONE = Caller(0)


def board_drawers(app: Application) -> dict[LiveKind, Drawer]:
    async def own(live: Live) -> Reply | None:
        return await app.redraw(Caller(live.subject.id, server=live.server, channel=live.channel))

    async def everyones(live: Live) -> Reply | None:
        if together := await shared.by_id(app.resources, live.subject.id):
            view = await shared.seen_by(app.resources, together, _ANYONE)
            return show_board(Viewer(_ANYONE, Preferences()), view)
        return None

    return {LiveKind.BOARD: Drawer(own), LiveKind.SHARED: Drawer(everyones)}
