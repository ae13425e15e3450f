"""Games that are played against nobody."""

from dataclasses import replace
from functools import partial

from bot.service.boards.endings import Ending, bests_beaten
from bot.service.boards.own import OwnGame
from bot.service.contests import challenges
from data.records import Kind, Status
from freecell.game import spelt_out


class Casual(OwnGame):
    kind = Kind.CASUAL

    async def ending(self) -> Ending:
        found = await super().ending()
        if self.save.status is not Status.WON:
            return found
        bests = await bests_beaten(self.player, self.save)
        return replace(found, bests=bests, can_challenge=challenges.can_offer_win(self.player))


class Imported(OwnGame):
    kind = Kind.IMPORTED

    async def spelt_out_moves(self) -> int:
        counting = partial(spelt_out, await self.history(), self.save.autoplay)
        return len(await self.player.run_slow(counting))


class PastDaily(OwnGame):
    kind = Kind.PAST_DAILY


class Practice(OwnGame):
    """From a moment of a review."""

    kind = Kind.PRACTICE
    starts_from_deal = False
