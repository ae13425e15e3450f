"""The tables that are open in this process, and telling each when its game has changed.

On any other board than the player's own game, the server makes each move. The page is sent only the
last, so a long game costs no more than a short one, and one reading of a shared board serves all of
its tables.

An event tells a table of changes in its own process. For other processes, one query a second
compares a stamp of every open table, and none runs while no table is open.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from bot.service.errors import RefusedError
from bot.service.events import (
    CompanyChanged,
    DailyWon,
    Event,
    OwnGameWanted,
    PlayerChanged,
    RaceChanged,
    SharedBoardChanged,
)
from bot.service.kinds import shared
from bot.service.kinds.shared import SharedBoard
from bot.service.table import company, sign_ins
from bot.web.table import Table, TableServices, refuse
from data.errors import StoreError

MOST_EACH = 5
CHECK_INSTANCES_SECONDS = 30.0
# Time for Discord to notice that an Activity has been closed.
_LEAVING_SECONDS = 2.0
# Another process publishes no event here, so its changes are looked for this often.
_LOOK_SECONDS = 1.0
# A race publishes an event for every move, and one look can serve many of them.
_SHORTEST_PAUSE_SECONDS = 0.2


class OpenTables:
    def __init__(self, services: TableServices) -> None:
        self._services = services
        self._by_player: dict[int, list[Table]] = {}
        self._look_now = asyncio.Event()
        self._due: set[Table] = set()

    def __iter__(self) -> Iterator[Table]:
        return (table for tables in self._by_player.values() for table in tables)

    def add(self, table: Table) -> None:
        """The oldest makes way, since it is likeliest to be a connection that died unnoticed."""
        tables = self._by_player.setdefault(table.sign_in.player, [])
        tables.append(table)
        if len(tables) > MOST_EACH:
            self._services.start(refuse(tables.pop(0).socket, "too_many_tables"))

    def remove(self, table: Table) -> None:
        player = table.sign_in.player
        if others := [each for each in self._by_player.pop(player, []) if each is not table]:
            self._by_player[player] = others
        if table.instance:
            self._services.start(table.close())
            # The player may have left, or only lost their connection.
            self._services.start(self._check(table.instance, after=_LEAVING_SECONDS))

    def hear(self, event: Event) -> None:
        if isinstance(event, PlayerChanged):
            for table in self._by_player.get(event.player, ()):
                self._refresh(table)
                if table.instance:
                    self._look_now.set()
        elif isinstance(event, OwnGameWanted):
            for table in self._by_player.get(event.player, ()):
                if table.instance:
                    self._services.start(table.put_in_front(None))
        elif isinstance(event, RaceChanged | SharedBoardChanged | DailyWon | CompanyChanged):
            self._look_now.set()

    async def watch(self) -> None:
        """Run until cancelled. With no table open, it leaves the database alone."""
        while True:
            await asyncio.sleep(_SHORTEST_PAUSE_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_SECONDS - _SHORTEST_PAUSE_SECONDS):
                    await self._look_now.wait()
            self._look_now.clear()
            with suppress(StoreError):
                await self._look_at_shared_boards()
                await self._look()
                await self._look_at_company()

    async def _look_at_shared_boards(self) -> None:
        """Each is read once, however many tables show it."""
        showing: defaultdict[int, list[Table]] = defaultdict(list)
        for table in self:
            if table.front and table.front.store == SharedBoard.kind:
                showing[table.front.id].append(table)
        for board, tables in showing.items():
            together = await shared.by_id(self._services.app.resources, board)
            for table in tables:
                if together is None:
                    self._refresh(table)
                elif table.lacks(together) and not table.busy:
                    self._services.start(table.follow(together))

    def _by_instance(self) -> dict[str, list[Table]]:
        found: dict[str, list[Table]] = {}
        for table in self:
            if table.instance:
                found.setdefault(table.instance, []).append(table)
        return found

    async def _look_at_company(self) -> None:
        for instance, tables in self._by_instance().items():
            resources, channel = self._services.app.resources, tables[0].sign_in.seat.channel
            now = await company.of_instance(resources, instance, channel)
            for table in tables:
                if table.is_behind(now):
                    self._refresh(table)

    async def check_instances(self) -> None:
        """Run until cancelled. A socket that stays open does not show that its player is there."""
        while True:
            await asyncio.sleep(CHECK_INSTANCES_SECONDS)
            for instance in self._by_instance():
                await self._check(instance)

    async def _check(self, instance: str, after: float = 0) -> None:
        assert self._services.activity is not None
        await asyncio.sleep(after)
        tables = [table.sign_in for table in self if table.instance == instance]
        with suppress(RefusedError, StoreError):
            found = await self._services.activity.discord.instance(instance)
            users = found.users if found else ()
            await company.note_who_is_in(self._services.app.resources, instance, users, tables)

    async def _look(self) -> None:
        known = {table: table.stamp for table in self if not table.busy}
        if not known:
            return
        ids = [table.sign_in.id for table in known]
        stamps = await sign_ins.stamps(self._services.app.resources, ids)
        for table, stamp in known.items():
            # A table whose own stamp changed during the read is ahead of what was read.
            if table.stamp is stamp and (stamp is None or stamps.get(table.sign_in.id) != stamp):
                self._refresh(table)

    def _refresh(self, table: Table) -> None:
        """A busy table is mostly hearing of its own move. If not, the next look finds out."""
        if table.busy or table in self._due:
            return

        async def refresh() -> None:
            self._due.discard(table)
            await table.refresh()

        self._due.add(table)
        self._services.start(refresh())
