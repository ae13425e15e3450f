"""In a server the bot is a quiet guest: which messages are meant for it."""

import re
import unicodedata

from bot.commands.caller import Caller
from bot.core.actions.preferences import SETTING_NAMES
from bot.core.actions.server import SERVER_ACTIONS
from bot.core.grammar import ChainError, UnknownCommandError, parse
from bot.service.errors import RefusedError
from bot.service.resources import Resources
from data import players, races, seats
from data.servers import Server
from freecell.errors import UnreadableMoveError

ACTIVE_SECONDS = 30 * 60
_SLIPS = {"no_such_column", "no_such_cell", "too_many_places"}
_NOTATION = re.compile(r"\b(?:(?:10|[2-9atjqk])[cdhs♣♦♥♠]|[1-8a-d][1-8a-dh])(?!\w)", re.IGNORECASE)
_DEAL = re.compile(r"#\s*[0-9]|^[\s`]*[0-9]*[\s`]*$")
# These work in every channel, so that nobody is locked out of them.
UNRESTRICTED = {"server", "forget", "remove"}


def allows(server: Server, caller: Caller) -> bool:
    return not server.channels or any(
        channel in server.channels for channel in (caller.channel, caller.parent_channel)
    )


def without_prefix(text: str, prefix: str) -> str | None:
    """The rest of a message that begins with the prefix, perhaps in backticks."""
    bare = text.lstrip().lstrip("`").lstrip()
    if prefix and unicodedata.normalize("NFKC", bare[: len(prefix)]).lower() == prefix:
        return bare[len(prefix) :]
    return None


async def meant_for_bot(
    resources: Resources, caller: Caller, text: str, *, answering_bot: bool
) -> str | None:
    """The command in a message that does not mention the bot, if it should be answered."""
    if caller.server is None or caller.channel is None:
        return text
    server = await resources.server(caller.server)
    prefixed = without_prefix(text, server.prefix)
    command_text = text if prefixed is None else prefixed
    try:
        command = parse(command_text)
    except UnknownCommandError:
        return None
    except (ChainError, RefusedError, UnreadableMoveError) as error:
        slip = _is_slip(error)
        wanted = prefixed is not None or (slip and await _is_active(resources, caller))
        return command_text if wanted and allows(server, caller) else None
    if not allows(server, caller) and command.name not in UNRESTRICTED:
        return None
    if prefixed is not None or "game" in command.arguments:
        return command_text
    if command.name == "move":
        has_game = (await players.load(resources.database, caller.id)).save is not None
        return command_text if has_game else None
    if command.name == "race" and await races.open_in(resources.database, caller.channel):
        return command_text
    if not _is_whole(command.name, command.arguments, caller):
        return None
    return command_text if answering_bot or await _is_active(resources, caller) else None


def _is_slip(error: Exception) -> bool:
    """Whether unreadable text was plainly meant as a move."""
    if isinstance(error, ChainError):
        return error.number > 1 or error.cause.code in _SLIPS
    if isinstance(error, RefusedError):
        return error.key == "chain_too_long"
    return isinstance(error, UnreadableMoveError) and error.code in _SLIPS


def _is_whole(name: str, arguments: dict[str, object], caller: Caller) -> bool:
    """Some commands take free text, but "server is down" is still only chat."""
    words = arguments.get("words")
    if isinstance(words, list) and words:
        return words[0] in (SERVER_ACTIONS if name == "server" else SETTING_NAMES)
    if name == "import":
        text = str(arguments["text"])
        return (
            caller.upload is not None
            or bool(_DEAL.search(text))
            or len(_NOTATION.findall(text)) >= 3
        )
    return True


async def _is_active(resources: Resources, caller: Caller) -> bool:
    played = await seats.last_played(resources.database, caller.id, caller.channel or 0)
    return played is not None and resources.clock() - played <= ACTIVE_SECONDS
