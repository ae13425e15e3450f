"""Moving cards, taking moves back, and completing a move while it is typed."""

from contextlib import suppress

from bot.catalogues import phrases
from bot.commands.arguments import Option, Text, autoplay_mode, keyword, number
from bot.commands.declaration import Section, command
from bot.commands.parser import TypedMoves, read_moves
from bot.commands.request import Request
from bot.service.boards import acting
from bot.service.kinds import finding
from bot.service.play import games
from bot.service.workers.limits import MAX_COMMAND_LENGTH, MAX_GAME_MOVES
from bot.views import descriptions
from bot.views.descriptions import move_in_words
from bot.views.reply import Reply
from freecell.cards import Card
from freecell.errors import FreeCellError, IllegalMoveError
from freecell.finishing import moves_home
from freecell.game import play
from freecell.intents import parse_move
from freecell.moves import HOME, Area, Move
from freecell.notation import Intent, format_move, tidy
from freecell.phrases import AmbiguousMoveError, ChainError, play_phrases
from freecell.position import Position
from freecell.rules import is_idle, legal_moves
from freecell.variants import AutoPlay

_MOST = 25
_LENGTH = 100


async def suggest_moves(request: Request, typed: str) -> list[tuple[str, str]]:
    """(label, text to submit) pairs. After a comma, they continue the chain."""
    board = finding.in_front(request.player)
    if len(typed) > _LENGTH or not (board and board.cards.playing):
        return []
    position, mode = board.cards.position, board.cards.autoplay
    *earlier, last = (part.strip() for part in tidy(typed).replace(";", ",").split(","))
    try:
        for text in earlier:
            position = play(position, parse_move(position, text), mode).position
    except FreeCellError:
        return []
    words = request.words
    suggestions = []
    for move in _matching(position, last):
        text = ", ".join([*earlier, _places(position, move)])
        if len(text) <= _LENGTH:
            suggestions.append((f"{text} · {move_in_words(words, position, move)}"[:_LENGTH], text))
    return suggestions[:_MOST]


def _places(position: Position, move: Move) -> str:
    return format_move(position, move).removeprefix("m ")


def _matching(position: Position, typed: str) -> list[Move]:
    """What the text already means comes first, since Enter picks the first."""
    start = typed.removeprefix("move").removeprefix("m").replace(" ", "")
    spare = {*position.empty_cells[1:], *position.empty_columns[1:]}

    def begins_so(move: Move) -> bool:
        card = position.cards_at(move.source)[-move.count]
        names = (_places(position, move), f"{card}{move.target}", f"{card.label}{move.target}")
        return any(name.replace(" ", "").lower().startswith(start) for name in names)

    def usefulness(move: Move) -> tuple[bool, bool, bool]:
        onto_card = move.target.area is Area.COLUMN and bool(position.cards_at(move.target))
        return move.target.area is not Area.FOUNDATION, not onto_card, move.target.area is Area.CELL

    moves = [
        move
        for move in legal_moves(position)
        if move.target not in spare and not is_idle(position, move) and begins_so(move)
    ]
    moves.sort(key=usefulness)
    try:
        return list(dict.fromkeys([parse_move(position, typed), *moves]))
    except FreeCellError:
        return moves


def move_option(*, required: bool) -> list[Option]:
    most = MAX_COMMAND_LENGTH - len("steps ")
    return [Option("move", required=required, least=1, most=most, suggest=suggest_moves)]


COUNT = number("count", 1, least=1, unit="moves")
ALL = keyword("how_far", "all")


@command("move", Section.PLAY, moves_cards=True).taking(
    Text(read_moves, lambda: move_option(required=True))
)
async def move(request: Request, typed: TypedMoves) -> Reply:
    if says_only_home(typed):
        return await home.run(request)
    return await _after(request, await acting.move(request.front, typed.phrases))


def says_only_home(typed: TypedMoves) -> bool:
    first, *others = typed.phrases
    return not others and first.readings[0].moves == ((first.text, Intent(HOME)),)


@move.meant_when
async def _move_is_meant(request: Request, typed: TypedMoves) -> bool | None:
    """Without its `m`, only a legal move from someone who is playing here."""
    board = finding.in_front(request.player)
    if typed.after_m:
        # Someone who has just read `help` and has no game yet is told so.
        return True if board else None
    if board and board.cards.playing and board.is_played_here:
        return is_plainly_a_move(typed, board.cards.position, board.cards.autoplay)
    return False


def could_be_talk(typed: TypedMoves) -> bool:
    """Whether it has a lone number, or a card's name that is also a word."""
    for phrase in typed.phrases:
        intent = phrase.readings[0].moves[0][1]
        lone_place = intent.target is None and not isinstance(intent.source, Card)
        if lone_place or phrase.text in phrases("spelling.not_a_card"):
            return not typed.after_m
    return False


def is_plainly_a_move(typed: TypedMoves, position: Position, mode: AutoPlay) -> bool:
    if could_be_talk(typed):
        return False
    with suppress(ChainError, IllegalMoveError):
        with suppress(AmbiguousMoveError):
            play_phrases(position, typed.phrases, mode)
        return True
    return False


@command("home", Section.PLAY, moves_cards=True)
async def home(request: Request) -> Reply:
    return await _after(request, await acting.send_home(request.front))


@home.meant_when
async def _home_is_meant(request: Request) -> bool | None:
    board = finding.in_front(request.player)
    return (
        None if board and board.cards.playing and any(moves_home(board.cards.position)) else False
    )


async def _after(request: Request, moved: acting.Moved) -> Reply:
    words, made = request.words, moved.steps[-1].move
    assert made is not None
    last, count = descriptions.move_in_words(words, moved.before_last, made), len(moved.steps)
    said = words("move.made" if count == 1 else "move.chain", move=last, count=count)
    return await _narrated(request, f"{said} {descriptions.sent_home(words, moved.steps)}".strip())


async def _narrated(request: Request, change: str) -> Reply:
    """After a tap the picture shows the change, and words of varying length would shift it."""
    in_words = request.words.spoken or not request.caller.tapped
    return await request.board(change if in_words else request.heading)


@command("undo", Section.PLAY, moves_cards=True).taking(COUNT).taking(ALL)
async def undo(request: Request, count: int, everything: str | None) -> Reply:
    undone = await acting.undo(request.front, MAX_GAME_MOVES if everything else count)
    return await _narrated(request, request.words("move.undone", count=undone))


@command("redo", Section.PLAY, moves_cards=True).taking(COUNT).taking(ALL)
async def redo(request: Request, count: int, everything: str | None) -> Reply:
    redone = await acting.redo(request.front, MAX_GAME_MOVES if everything else count)
    return await _narrated(request, request.words("move.redone", count=redone))


@(
    command("autoplay", Section.PLAY, at_table=True)
    .taking(autoplay_mode("mode"))
    .taking(keyword("on", "on", offered=()))
)
async def autoplay(request: Request, mode: AutoPlay | None, on: str | None) -> Reply:
    player, variant, game = request.player, request.player.variant, request.player.current_game
    mode = mode or (variant.default_autoplay if on else None)
    if mode is None:
        now = game.autoplay if game else player.autoplay_for(variant)
        return request.viewer.note("autoplay.now", mode=now)
    await games.set_autoplay(player, mode)
    said = request.words(f"autoplay.{mode}", game=variant)
    return await request.board(said) if game else Reply(said, request.words)
