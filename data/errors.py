"""What can go wrong in the store."""


class StoreError(Exception):
    """The message is advice for whoever hosts the bot."""


class UnavailableError(StoreError):
    """Locked, read-only or out of space. Nothing was written."""


class ConflictError(StoreError):
    """Another process changed the game first. Nothing was written."""


class UnreadableSaveError(StoreError):
    """One game's rows make no sense."""
