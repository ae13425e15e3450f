"""A channel's shared board."""

from bot.commands.arguments import GAME, keyword
from bot.commands.coach import hints
from bot.commands.declaration import Section, command
from bot.commands.play import moves
from bot.commands.play.games import CELLS, DEAL, LEVEL, MODE, fits, terms_from
from bot.commands.request import Request
from bot.service.errors import RefusedError
from bot.service.kinds import shared
from bot.service.kinds.shared import SharedBoard
from bot.service.session import Audience
from bot.views.descriptions import terms_in_words
from bot.views.reply import Reply
from bot.views.together import SharedCaptions
from freecell.variants import AutoPlay, Variant

_TYPED = ("undo", "hint", "rescue", "restart", "end")
_ACTION = keyword("action", *_TYPED, "replay", offered=_TYPED, described_as="together_action")


@(
    command("together", Section.TOGETHER, Audience.CHANNEL, on_board=True)
    .taking(GAME)
    .taking(DEAL)
    .taking(MODE)
    .taking(CELLS)
    .taking(LEVEL)
    .taking(_ACTION)
)
async def together(
    request: Request,
    game: Variant | None,
    deal: int | None,
    mode: AutoPlay | None,
    cells: int | None,
    level: str | None,
    action: str | None,
) -> Reply:
    player, words = request.player, request.words
    tapped = request.other if action and isinstance(request.other, SharedBoard) else None
    board = tapped or await shared.here(player)
    if board is None:
        if action or player.caller.at_table:
            raise RefusedError("table_none_shared" if player.caller.at_table else "together_none")
        terms = terms_from(game or player.variant, mode, cells, level)
        board = await shared.begin(player, terms, deal, words.language)
    elif deal not in {None, board.game.deal} or not fits(
        board.game.terms, game, mode, cells, level
    ):
        raise RefusedError("together_other", game=terms_in_words(words, board.game.terms))
    request = Request(player, board)
    match action:
        case "undo":
            return await moves.undo.run(request, 1, None)
        case "hint" | "rescue":
            return await (hints.hint if action == "hint" else hints.rescue).run(request)
        case "restart" | "end":
            await (board.end() if action == "end" else board.restart_for_all())
        case "replay":
            played, captions = (
                await board.to_replay(),
                SharedCaptions(request.viewer, await board.view()),
            )
            return captions.show_replay(await player.animate(captions.replay_drawing(played)))
    return await request.board()


@together.meant_when
async def _together_is_meant(request: Request, *asked: object) -> bool | None:
    """The word alone is talk, unless there is a board here."""
    return True if set(asked) != {None} or await shared.here(request.player) else None
