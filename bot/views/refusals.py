"""The one place where errors get their words."""

from bot.core.grammar import ChainError
from bot.service.errors import RefusedError
from bot.views.reply import Reply
from bot.views.words import Echo, Words
from data.errors import UnavailableError, UnreadableSaveError
from freecell.errors import FreeCellError
from freecell.formats import FormatError


def refuse(words: Words, error: Exception) -> Reply:
    return Reply(explain(words, error), words, ok=False, private=True)


def explain(words: Words, error: Exception) -> str:
    match error:
        case RefusedError(key="bad_word", facts=facts):
            usage = f"usage.{facts['command']}"
            form = words(usage) if usage in words else f"`{facts['command']}`"
            return words("refusal.bad_word", word=facts["word"], usage=form)
        case RefusedError():
            return words(f"refusal.{error.key}", **error.facts)
        case ChainError():
            reason = explain(words, error.cause)
            return words("refusal.chain", number=error.number, text=Echo(error.text), reason=reason)
        case FormatError():
            facts = {name: _fact(words, value) for name, value in error.facts.items()}
            where = next((name for name in ("line", "place") if name in facts), "text")
            cause = words(f"format.{error.code}", **facts)
            return words(f"format.in_{where}", cause=cause, **facts)
        case FreeCellError():
            facts = {name: _fact(words, value) for name, value in error.facts.items()}
            return words(f"rule.{error.code}", **facts)
        case UnavailableError():
            return words("refusal.not_saved")
        case UnreadableSaveError():
            return words("refusal.unreadable_save")
    return words("refusal.broken")


def _fact(words: Words, value: object) -> object:
    if isinstance(value, FreeCellError):
        return explain(words, value)
    # Any text in an error came from the player.
    return Echo(value) if isinstance(value, str) else value
