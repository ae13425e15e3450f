"""The way from chat to the table in a browser."""

from bot.commands.arguments import keyword
from bot.commands.declaration import Section, command
from bot.commands.request import Request
from bot.service import servers
from bot.service.session import Audience
from bot.service.table import sign_ins
from bot.views.reply import Reply

_ACTION = keyword("action", "link", "signout", described_as="web_action")


@command("web", Section.GAMES, Audience.ASKER, anywhere=True).taking(_ACTION)
async def web(request: Request, action: str | None) -> Reply:
    """Signing out works in any channel, but a link is for playing, and so needs an allowed one."""
    if action == "signout":
        await sign_ins.end_all(request.player)
        return request.viewer.note("web.signed_out")
    servers.require_allowed_channel(request.player)
    link = await sign_ins.new_link(request.player)
    reply = request.viewer.note("web.link", link=link, minutes=sign_ins.LINK_SECONDS // 60)
    reply.secret, reply.reopen = True, "web"
    return reply
