"""Boards and solutions in other programs' formats."""

import re
from functools import partial

from bot.core.actions import dealing
from bot.core.actions.leaving import ways_back
from bot.core.turn import Turn
from bot.core.views.board import show_board
from bot.service.errors import RefusedError
from bot.service.limits import MAX_GAME_MOVES
from bot.views.reply import Reply
from data import saves, slots
from data.records import Kind, Origin
from freecell import formats
from freecell.cards import DECK
from freecell.game import Game
from freecell.solver import Verdict
from freecell.variants import VARIANTS

_GAME_FIRST = re.compile(rf"[ \t]*({'|'.join(VARIANTS)})\b(?!s?\s*:)", re.IGNORECASE)


async def export(turn: Turn, what: str = "board") -> Reply:
    save = turn.game()
    if turn.is_secret(save):
        raise RefusedError("secret")
    if what == "moves":
        turn.charge()
        game = await saves.history(turn.database, save)
        writer = partial(formats.write_moves, game, save.origin.deal)
        text = await turn.resources.slow_lane.run(writer)
    else:
        text = formats.write_board(save.position)
    # Nothing but the block, because a phone copies the whole message.
    reply = Reply(f"```\n{text.rstrip()}\n```", turn.words, document=text)
    reply.secret = turn.preferences.private
    reply.facts["export"] = text
    return reply


async def import_game(turn: Turn, text: str) -> Reply:
    named = _GAME_FIRST.match(text)
    variant = VARIANTS.get(named[1].lower(), turn.variant) if named else turn.variant
    upload = turn.caller.upload
    size = upload.size if upload else len(text.encode(errors="replace"))
    if size > formats.MAX_BYTES:
        raise RefusedError("import_too_large", limit=formats.MAX_BYTES // 1024)
    if not upload and not text[named.end() if named else 0 :].strip(" \t\r\n`"):
        raise RefusedError("usage", usage=turn.words("usage.import"))
    turn.charge()
    if upload:
        text = formats.decode(await upload.read())
    # An export writes the automatic moves too.
    reader = partial(formats.read, text, variant, max_moves=MAX_GAME_MOVES + len(DECK))
    imported = await turn.resources.slow_lane.run(reader)
    kind = imported.dialect or ("board" if imported.deal is None else "deal")
    said = turn.words(f"transfer.{kind}", moves=imported.game.moves)
    return await begin_imported(turn, imported.game, imported.deal, said)


async def begin_imported(turn: Turn, game: Game, number: int | None, said: str) -> Reply:
    variant = game.start.variant
    mode = turn.autoplay_for(variant)
    solution = await dealing.assess(turn.solver_pool, game.start, mode)
    lost = solution is not None and solution.verdict is Verdict.LOST and not game.moves
    origin = Origin(Kind.IMPORTED, variant, number)
    ways = await ways_back(turn, origin)
    save = await slots.begin(
        turn.database, turn.caller.id, origin, game, mode, dealing.par_of(solution), turn.now
    )
    warning = turn.words("game.lost_deal") if lost else ""
    unranked = turn.words("transfer.unranked")
    return await show_board(turn, save, f"{said} {unranked}", warning, ways)
