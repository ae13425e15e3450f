"""The way from chat to the table in a browser, or inside Discord."""

from bot.commands.arguments import GAME, Text, keyword
from bot.commands.daily import DATE, daily
from bot.commands.declaration import Section, command
from bot.commands.puzzles import solve
from bot.commands.request import Request
from bot.service import servers
from bot.service.session import Audience
from bot.service.table import company, sign_ins
from bot.service.today import today_of
from bot.views.reply import Reply
from freecell.variants import Variant

_ACTION = keyword("action", "link", "signout", described_as="web_action")


@command("web", Section.GAMES, Audience.ASKER, anywhere=True).taking(_ACTION)
async def web(request: Request, action: str | None) -> Reply:
    """Signing out works in any channel, but a link is for playing, and so needs an allowed one."""
    if action == "signout":
        await sign_ins.end_all(request.player)
        return request.viewer.note("web.signed_out")
    servers.require_allowed_channel(request.player)
    return await (_link(request) if action else _at_the_table(request))


@command("overview", None, Audience.ASKER, at_table=True)
async def overview(request: Request) -> Reply:
    """The table's Today."""
    return request.screen(await today_of(request.player))


@command("launch daily", None).taking(GAME)
async def launch_daily(request: Request, game: Variant | None) -> Reply:
    await daily.run(request, game, None, None)
    return await _at_the_table(request)


@command("launch puzzle", None).taking(GAME).taking(DATE)
async def launch_puzzle(request: Request, game: Variant | None, day: str | None) -> Reply:
    await solve.run(request, game, day)
    return await _at_the_table(request)


@command("launch screen", None, Audience.ASKER).taking(Text(str))
async def launch_screen(request: Request, screen: str) -> Reply:
    """`screen` is the command whose answer the table is to show."""
    address = "/".join(screen.split())
    reply = await _link(request, f"/{address}")
    reply.launches, reply.reopen = request.player.can_launch, f"launch screen {screen}"
    if reply.launches:
        await company.ask_for_screen(request.player, address)
    return reply


async def _link(request: Request, screen: str = "") -> Reply:
    link = await sign_ins.new_link(request.player) + screen
    reply = request.viewer.note("web.link", link=link, minutes=sign_ins.LINK_SECONDS // 60)
    reply.confidential, reply.reopen = True, "web link"
    return reply


async def _at_the_table(request: Request) -> Reply:
    """The link is sent only if the Activity is not launched."""
    reply = await _link(request)
    reply.launches, reply.reopen = request.player.can_launch, "web"
    company.show_own_game(request.player)
    return reply
