"""Posts for others to see, and playing the cards that they show."""

from bot.commands import events
from bot.commands.arguments import number
from bot.commands.daily import show_daily
from bot.commands.declaration import Section, command
from bot.commands.play.games import show_new
from bot.commands.play.import_export import show_imported
from bot.commands.puzzles import show_puzzle
from bot.commands.request import Request
from bot.service.boards.actions import Verb
from bot.service.boards.own import own_game
from bot.service.play import games, import_export, sharing
from bot.service.puzzles import daily as daily_puzzle
from bot.service.puzzles import solving
from bot.service.session import Audience
from bot.views.play.sharing import own_replay, show_replay, show_share
from bot.views.reply import Button, Reply, Role, Style, Tap
from data.records import Kind
from freecell.game import Game
from freecell.variants import AutoPlay


@command("share", Section.TOGETHER, Audience.CHANNEL, at_table=True)
async def share(request: Request) -> Reply:
    return show_share(request.viewer, await sharing.share(request.player))


@command("replay", Section.TOGETHER, Audience.CHANNEL, at_table=True)
async def replay(request: Request) -> Reply:
    player, viewer = request.player, request.viewer
    history, board = await sharing.replay(player), await own_game(player).view()
    return show_replay(
        viewer, board.facts.game, await player.animate(own_replay(viewer, board, history))
    )


@command("thread", Section.GAMES, Audience.CHANNEL)
async def thread(request: Request) -> Reply:
    player, caller = request.player, request.caller
    game = sharing.game_for_thread(player)
    if game.open:
        if request.front.why_not(Verb.SHARE):
            reply = request.viewer.note("share.hidden", title=request.title)
        else:
            reply = show_share(request.viewer, await sharing.share(player))
        label = request.words("button.race_board")
        reply.buttons = [[Button(label, Tap(f"resume {game.id}", caller.id), Style.PRIMARY)]]
    else:
        showing = f"**{request.title}**"
        reply = await request.board(showing)
        # Asking for a thread overrides the player's own `private` setting, as `share` does.
        reply.confidential = False
    reply.thread_name = f"{game.variant.name} · {caller.name}"
    return reply


@command("remove", None, Audience.ASKER, anywhere=True)
async def remove(request: Request) -> Reply:
    return Reply(request.words("share.removed"), request.words, role=Role.REMOVAL)


@command("same", None).taking(number(None, 0))
async def same(request: Request, game: int) -> Reply:
    """Play the cards of someone's game."""
    player = request.player
    offer = await sharing.offer(player, game)
    if offer.origin.kind == Kind.PUZZLE and offer.start and offer.par:
        if offer.open:
            await daily_puzzle.enter(player, offer.origin.variant)
        else:
            await solving.take_up(player, offer.start, offer.par, offer.origin.goal)
        return await show_puzzle(request)
    if offer.open and offer.origin.event:
        return await events.play.run(request, offer.origin.event, offer.origin.stage)
    if offer.open:
        return await show_daily(request, offer.origin.variant)
    if offer.start is None:
        begun = await games.new(player, offer.origin.variant, offer.origin.deal, offer.autoplay)
        return await show_new(request, begun)
    player.charge()
    start = Game.begin(offer.start, AutoPlay.OFF)
    begun = await import_export.begin(player, start, None, offer.autoplay)
    return await show_imported(request, begun, request.words("import.board"))
