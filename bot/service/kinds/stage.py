"""A stage of the journey."""

from dataclasses import replace

from bot.service.boards.actions import ENDED, RESIGNED, STUCK, USUAL, WON, Offer
from bot.service.boards.endings import Ending
from bot.service.boards.own import OwnFacts, OwnGame
from bot.service.progress.journey import MOST_STARS, journey_of
from data.records import Kind


class StageGame(OwnGame):
    kind = Kind.JOURNEY
    fixed_autoplay = True
    announces_win = False

    @property
    def needs_ending_in_play(self) -> bool:
        return True

    async def ending(self) -> Ending:
        journey = await journey_of(self.player, self.save.variant)
        return replace(await super().ending(), journey=journey)

    def _to(self, stage: object = "") -> str:
        return f"journey {self.save.variant.key} {stage}".strip()

    def _passing(self, facts: OwnFacts) -> list[Offer]:
        journey, number = facts.ending.journey, self.save.origin.stage or 0
        may = journey and not journey.stars[number] and number < journey.last_open
        return [Offer("pass_over", self._to(number + 1), ENDED - WON)] if may else []

    def actions(self, facts: OwnFacts) -> list[Offer]:
        in_play = [
            replace(each, phases=USUAL["resign"].phases, minor=True)
            for each in self._passing(facts)
        ]
        return [*super().actions(facts), *in_play, Offer("map", self._to(), minor=True)]

    def ways_on(self, facts: OwnFacts) -> list[Offer]:
        journey, number = facts.ending.journey, self.save.origin.stage or 0
        more_stars = journey is None or journey.stars[number] < MOST_STARS
        return [
            *(
                [Offer("next_stage", self._to("next"), WON)]
                if journey is None or journey.next
                else []
            ),
            *([Offer("more_stars", self._to(number), WON)] if more_stars else []),
            Offer("try_again", self._to(number), RESIGNED),
            replace(USUAL["restart"], phases=STUCK),
            *self._passing(facts),
            Offer("map", self._to(), ENDED),
            replace(USUAL["share"], phases=WON, minor=True),
            *self.dailies(facts),
            *([replace(USUAL["return"], phases=ENDED, minor=True)] if facts.game_waiting else []),
        ]
