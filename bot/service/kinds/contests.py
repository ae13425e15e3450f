"""Games whose hidden deal others play too, until a closing time. Only the first win counts."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.service import streaks
from bot.service.boards.actions import ENDED, RESIGNED, WON, Offer, Verb
from bot.service.boards.endings import ContestStanding, Ending
from bot.service.boards.own import OwnFacts, OwnGame
from bot.service.contests import challenges, events, races, same_cards
from bot.service.contests.challenges import VisibleChallenge
from bot.service.daily import dailies
from bot.service.errors import RefusedError
from bot.service.events import Change
from data import games
from data.challenges import ChallengeStage
from data.engines import Transaction
from data.races import Race, RaceStage
from data.records import Kind, Save, Status
from freecell.game import Step

COACHING = frozenset({Verb.HINT, Verb.CHECK, Verb.RESCUE, Verb.REVIEW})


class Contest(OwnGame):
    is_contest = True
    has_news_in_play = True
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


class _WithCoach(Contest):
    """It allows coaching, at the cost of its rank."""

    def warnings(self) -> Mapping[str, str]:
        costs_rank = self.is_open and not (self.save.helped or self.save.result)
        return dict.fromkeys(map(str, COACHING), "daily.confirm_help") if costs_rank else {}


class Daily(_WithCoach):
    kind = Kind.DAILY

    async def take_in(self, change: Change, save: Save, *, first_win: bool) -> None:
        if first_win:
            await dailies.note_win(change, save)

    async def standing(self) -> ContestStanding:
        return await dailies.standing(self.player, self.save)


class EventGame(_WithCoach):
    kind = Kind.EVENT

    async def lock(self, tx: Transaction) -> None:
        await tx.lock("event", self.save.origin.event or 0)

    async def take_in(self, change: Change, save: Save, *, first_win: bool) -> None:
        await events.note_change(change, save, first_win=first_win)

    async def standing(self) -> ContestStanding | None:
        return await events.part_of(self.player, self.save)

    def ways_on(self, facts: OwnFacts) -> list[Offer]:
        part, others = facts.ending.contest, super().ways_on(facts)
        if not isinstance(part, events.OwnPart):
            return others
        table = Offer("event_show", f"event show e{part.event.id}", ENDED)
        onward = Offer("event_next", f"event play e{part.event.id}", WON | RESIGNED)
        return [*([onward] if part.next else []), *_with_second(others, table)]


def _with_second(ways: list[Offer], offer: Offer) -> list[Offer]:
    return [ways[0], offer, *ways[1:]]


class _AgainstRivals(Contest):
    @abstractmethod
    async def rival_waiting(self, standing: ContestStanding | None) -> str | None:
        """The name of one whom the Rematch button would join."""

    async def ending(self) -> Ending:
        found = await super().ending()
        if self.is_open or not self.player.caller.in_server:
            return found
        return replace(found, rematch_from=await self.rival_waiting(found.contest))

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

    async def rival_waiting(self, standing: ContestStanding | None) -> str | None:
        lobby = await races.find(self.player)
        if not (isinstance(standing, Race) and lobby and lobby.stage is RaceStage.LOBBY):
            return None
        joinable = lobby.terms == standing.terms and not lobby.racer(self.player.id)
        waiting = (each.name for each in lobby.racers if standing.racer(each.player))
        return next(waiting, None) if joinable else None

    def ways_on(self, facts: OwnFacts) -> list[Offer]:
        race, ways = facts.ending.contest, super().ways_on(facts)
        if (
            isinstance(race, Race)
            and race.stage is RaceStage.FINISHED
            and self.player.caller.in_server
        ):
            return _with_second(ways, Offer("rematch", f"race {race.terms.as_typed()}", ENDED))
        return ways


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

    async def rival_waiting(self, standing: ContestStanding | None) -> str | None:
        if not isinstance(standing, VisibleChallenge):
            return None
        player, rivals = self.player, {each.player for each in standing.entrants}
        waiting = (
            entrant.name
            for each in await challenges.open_to(player)
            if each.stage is ChallengeStage.OFFERED and each.invited == player.id
            for entrant in each.entrants
            if entrant.player in rivals and each.id > standing.id
        )
        return next(waiting, None)

    def ways_on(self, facts: OwnFacts) -> list[Offer]:
        found, ways = facts.ending.contest, super().ways_on(facts)
        if not (isinstance(found, VisibleChallenge) and self.player.caller.in_server):
            return ways
        again = Offer("rematch", f"challenge again {found.id}", ENDED)
        decided = found.stage is ChallengeStage.DECIDED and len(found.entrants) == 2
        return _with_second(ways, again) if decided else ways
