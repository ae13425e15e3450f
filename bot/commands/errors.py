"""Why text is not a command. The class says how likely it is to have been meant for the bot."""

from bot.service.errors import RefusedError


class UnknownCommandError(RefusedError):
    """The text may well be ordinary talk, or for another bot, even after the prefix."""


class MistypedError(RefusedError):
    """The text is so near a command that a player is answered even without the prefix."""
