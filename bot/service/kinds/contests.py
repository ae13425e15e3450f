"""Games whose hidden deal others play too, until a closing time. Only the first win counts."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.service import streaks
from bot.service.boards.actions import Verb
from bot.service.boards.endings import ContestStanding, Ending
from bot.service.boards.own import OwnGame
from bot.service.contests import challenges, races, same_cards
from bot.service.daily import dailies
from bot.service.errors import RefusedError
from bot.service.events import Change
from data import games
from data.engines import Transaction
from data.records import Kind, Save, Status
from freecell.game import Step

COACHING = frozenset({Verb.HINT, Verb.CHECK, Verb.RESCUE, Verb.REVIEW})


class Contest(OwnGame):
    is_contest = True
    fixed_autoplay = True

    @abstractmethod
    async def take_in(self, change: Change, save: Save, *, first_win: bool) -> None:
        """Enter a change to one player's game in the standings."""

    @abstractmethod
    async def standing(self) -> ContestStanding | None:
        """What the player may know of how the contest stands."""

    async def note_change(self, change: Change, save: Save, *, first_win: bool) -> Save:
        await self.take_in(change, save, first_win=first_win)
        # The contest may have closed just now, which makes the game public.
        return await games.fetch(change.tx, save.id)

    async def had_help_elsewhere(self, winning: Sequence[Step]) -> bool:
        return await same_cards.were_played_elsewhere(self.player, self.save, winning)

    async def ending(self) -> Ending:
        standing, at_stake = await self.standing(), False
        if self.save.status is Status.PLAYING and not self.save.started:
            async with self.player.database.read() as tx:
                at_stake = await streaks.rests_on_this_contest(tx, self.save, self.player.now)
        return replace(await super().ending(), contest=standing, stakes_streak=at_stake)


class Daily(Contest):
    """It allows coaching, and lists a helped win separately."""

    kind = Kind.DAILY

    def warnings(self) -> Mapping[str, str]:
        costs_rank = self.is_open and not (self.save.helped or self.save.result)
        return dict.fromkeys(map(str, COACHING), "daily.confirm_help") if costs_rank else {}

    async def take_in(self, change: Change, save: Save, *, first_win: bool) -> None:
        if first_win:
            await dailies.note_win(change, save)

    async def standing(self) -> ContestStanding:
        return await dailies.standing(self.player, self.save)


class _AgainstRivals(Contest):
    def why_not(self, verb: Verb) -> RefusedError | None:
        if verb in COACHING and self.is_open:
            return RefusedError("no_help_in_race")
        return super().why_not(verb)

    def warnings(self) -> Mapping[str, str]:
        at_stake = self.is_open and self.save.status is Status.PLAYING
        return {"resign": "table.resign_ask"} if at_stake else {}


class RaceGame(_AgainstRivals):
    kind = Kind.RACE

    def warnings(self) -> Mapping[str, str]:
        found = super().warnings()
        return found and {**found, **dict.fromkeys(("new", "daily"), "table.leave_race_ask")}

    async def lock(self, tx: Transaction) -> None:
        await tx.lock("race", self.save.origin.race or 0)

    async def take_in(self, change: Change, save: Save, *, first_win: bool) -> None:
        await races.note_change(change, save, first_win=first_win)

    async def standing(self) -> ContestStanding | None:
        return await races.by_id(self.player.resources, self.save.origin.race or 0)


class ChallengeGame(_AgainstRivals):
    kind = Kind.CHALLENGE

    def why_not(self, verb: Verb) -> RefusedError | None:
        """A rival may not know even how far the player is."""
        hidden = verb is Verb.SHARE and self.is_open
        return RefusedError("result_hidden") if hidden else super().why_not(verb)

    async def lock(self, tx: Transaction) -> None:
        await tx.lock("challenge", self.save.origin.challenge or 0)

    async def take_in(self, change: Change, save: Save, *, first_win: bool) -> None:
        await challenges.note_change(change, save, first_win=first_win)

    async def standing(self) -> ContestStanding | None:
        if not self.is_open:
            await challenges.close_overdue(self.player.resources)
        return await challenges.find(self.player.resources, self.save.origin.challenge or 0)
