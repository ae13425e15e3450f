"""The names by which a browser knows attempts and games."""

import secrets


def new() -> str:
    """Random, so that no name is given out again after a restore, as row numbers are."""
    return secrets.token_urlsafe(12)
