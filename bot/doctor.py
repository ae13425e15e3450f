"""Checks of a host's set-up, each with how to mend it."""

import asyncio
from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.chat.launch import NO_INTENT, UnreachableError, identify
from bot.config import Settings, SetupError, load_settings
from data import schema
from data.errors import StoreError
from freecell import solver
from freecell.deals import deal
from freecell.variants import AutoPlay


class Finding(NamedTuple):
    state: Literal["ok", "note", "FAIL"]
    subject: str
    advice: str


def examine() -> Iterator[Finding]:
    try:
        settings = load_settings()
    except SetupError as error:
        yield Finding("FAIL", "settings", f"{error} Mend it in the environment or in .env.")
        return
    shards = settings.shard_count or "as Discord advises"
    yield Finding("ok", "settings", f"Read. Shards: {shards}.")
    yield _database(settings)
    yield _solver()
    yield from _discord(settings)


def _database(settings: Settings) -> Finding:
    try:
        version = schema.check(settings.db)
        schema.check_writable(settings.db)
    except StoreError as error:
        return Finding("FAIL", "database", str(error))
    if version == 0:
        return Finding("ok", "database", f"{settings.db} will be created at the first start.")
    if version < len(schema.migrations()):
        return Finding(
            "note", "database", f"{settings.db} will be backed up and migrated at the next start."
        )
    return Finding("ok", "database", f"{settings.db} is sound and writable, at schema {version}.")


def _solver() -> Finding:
    mend = "Reinstall the bot in a fresh environment, and let it write to NUMBA_CACHE_DIR."
    try:
        verdict = solver.solve(deal(1), AutoPlay.SAFE).verdict
    except Exception as error:
        return Finding("FAIL", "solver", f"It did not start ({error}). {mend}")
    if verdict is not solver.Verdict.WINNABLE:
        return Finding("FAIL", "solver", f"It called deal 1 {verdict}. {mend}")
    return Finding("ok", "solver", "It is compiled, and solved deal 1.")


def _discord(settings: Settings) -> Iterator[Finding]:
    try:
        identity = asyncio.run(identify(settings))
    except (SetupError, UnreachableError) as error:
        yield Finding("FAIL", "token", str(error))
        yield Finding("note", "intent", "Not checked, since that needs a working token.")
        return
    yield Finding("ok", "token", f"Discord knows it as {identity.name}.")
    if identity.reads_chat:
        yield Finding("ok", "intent", "Message Content is on, so typed moves work in servers.")
    else:
        yield Finding("note", "intent", NO_INTENT)
