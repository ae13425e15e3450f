"""The one place where errors get their words."""

from bot.service.errors import RefusedError
from bot.service.session import Refusal
from bot.views.descriptions import move_in_words
from bot.views.reply import Button, Reply, Tap
from bot.views.words import Echo, Words
from freecell.errors import FreeCellError
from freecell.formats import FormatError
from freecell.notation import format_move
from freecell.phrases import AmbiguousMoveError, ChainError

# Any other fault in an import may be a slip, or the sign of a format that is not known here.
_SURE_CAUSES = frozenset(
    {"too_large", "too_many_lines", "too_many_moves", "not_text", "unknown_format"}
    | {"other_game", "several_games", "no_such_deal", "bad_cells", "suit_foundations"}
)


def refuse(words: Words, error: Refusal, on: Tap | None = None) -> Reply:
    """`on` names the board that the command was for."""
    reply = Reply(explain(words, error), words, code=error.code, prefer_ephemeral=True)
    if isinstance(error, AmbiguousMoveError) and on:
        reply.buttons = [
            [
                Button(
                    move_in_words(words, error.position, move),
                    on._replace(command=format_move(error.position, move)),
                )
            ]
            for move in error.moves
        ]
    return reply


def explain(words: Words, error: Refusal) -> str:
    match error:
        case RefusedError(code="bad_word" | "usage", facts=facts):
            usage = f"usage.{facts['command']}".replace(" ", "_")
            form = words(usage) if usage in words else f"`{facts['command']}`"
            # `server` alone stands for `server show`.
            typed = str(facts["command"]).removesuffix(" show")
            return words(f"refusal.{error.code}", **facts | {"command": typed}, usage=form)
        case AmbiguousMoveError(position=position):
            readings = [
                f"• `{format_move(position, move)}`: {move_in_words(words, position, move)}"
                for move in error.moves
            ]
            return "\n".join([words("refusal.ambiguous", text=Echo(error.text)), *readings])
        case RefusedError():
            causes = {
                name: explain(words, fact)
                for name, fact in error.facts.items()
                if isinstance(fact, Refusal)
            }
            return words(f"refusal.{error.code}", **error.facts | causes)
        case ChainError():
            reason = explain(words, error.cause)
            return words("refusal.chain", number=error.number, text=Echo(error.text), reason=reason)
        case FormatError():
            facts = {name: _fact(words, value) for name, value in error.facts.items()}
            where = next((name for name in ("line", "place") if name in facts), "text")
            cause = words(f"format.{error.code}", **facts)
            said = words(f"format.in_{where}", cause=cause, **facts)
            return said if error.code in _SURE_CAUSES else f"{said}\n{words('format.or_unknown')}"
        case FreeCellError():
            facts = {name: _fact(words, value) for name, value in error.facts.items()}
            return words(f"rule.{error.code}", **facts)


def _fact(words: Words, value: object) -> object:
    if isinstance(value, FreeCellError):
        return explain(words, value)
    # Any text in an error came from the player.
    return Echo(value) if isinstance(value, str) else value
