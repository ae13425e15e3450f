"""What play asks of a daily, race or challenge, without knowing which it is."""

from typing import Protocol

from bot.service.contests.challenges import ChallengeContest, VisibleChallenge
from bot.service.contests.races import RaceContest
from bot.service.daily.dailies import DailyContest, DailyResult, DailyRivals
from bot.service.events import Change
from bot.service.player import Player
from data.engines import Transaction
from data.races import Race
from data.records import Kind, Origin, Save

ContestStanding = DailyResult | DailyRivals | Race | VisibleChallenge


class Contest(Protocol):
    """Players on one hidden deal, until a closing time."""

    async def lock(self, tx: Transaction) -> None:
        """It comes before any other lock, so that two rivals never wait for each other."""

    async def note_change(self, change: Change, save: Save, *, first_win: bool) -> None:
        """Take in a change to one player's game, in the write that stores it."""

    async def standing(self, player: Player, save: Save) -> ContestStanding | None:
        """What the player may know of how the contest stands."""


def contest_of(origin: Origin) -> Contest | None:
    if origin.race is not None:
        return RaceContest(origin.race)
    if origin.challenge is not None:
        return ChallengeContest(origin.challenge)
    if origin.kind is Kind.DAILY and origin.day is not None:
        return DailyContest(origin.day)
    return None
