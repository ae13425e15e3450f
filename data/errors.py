"""What can go wrong in the store."""


class StoreError(Exception):
    """The message is advice for whoever hosts the bot."""


class UnavailableError(StoreError):
    """Locked, read-only, out of space, down or hung. Nothing was written."""


class UncertainError(StoreError):
    """The connection went during a commit, and the server could not say whether it was made."""


class ConflictError(StoreError):
    """Another write got there first. Nothing was written, and trying again may work."""


class UnreadableSaveError(StoreError):
    """One game's rows make no sense."""
