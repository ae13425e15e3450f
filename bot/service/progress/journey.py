"""The journey: a player's stars, which stages are open, and dealing one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.service import saves
from bot.service.errors import RefusedError
from bot.service.player import Player
from data import journeys
from data.journeys import StageGame
from data.records import Kind, Origin, Status
from freecell.deals import deal
from freecell.game import Game
from freecell.stages import JOURNEYS, Stage, stages_of
from freecell.variants import FREECELL, VARIANTS, Variant

MOST_STARS = 3
MOST_PASSED_OVER = 3


def moves_for_most_stars(stage: Stage) -> int:
    """Within a tenth of par."""
    return stage.par * 11 // 10


def stars_for(stage: Stage, moves: int, *, helped: bool) -> int:
    return 1 if helped else MOST_STARS if moves <= moves_for_most_stars(stage) else 2


@dataclass(frozen=True)
class Journey:
    variant: Variant
    # The player's games of it, the last played last.
    games: Sequence[StageGame]

    @property
    def stages(self) -> tuple[Stage, ...]:
        return stages_of(self.variant.key)

    @cached_property
    def stars(self) -> dict[int, int]:
        """By stage, for all of them."""
        stars = {stage.number: 0 for stage in self.stages}
        for each in self.games:
            if each.won_in is not None:
                earned = stars_for(
                    self.stages[each.stage - 1], each.won_in, helped=bool(each.helped)
                )
                stars[each.stage] = max(stars[each.stage], earned)
        return stars

    @cached_property
    def last_open(self) -> int:
        """A stage opens once the one before is won, or has been dealt and may be passed over."""
        dealt, unwon = {each.stage for each in self.games}, 0
        for number, stars in self.stars.items():
            unwon += not stars
            if number not in dealt or unwon > MOST_PASSED_OVER:
                return number
        return len(self.stages)

    @property
    def next(self) -> Stage | None:
        """The first after the furthest win; else one that was passed over; else one to improve."""
        furthest = max((number for number, stars in self.stars.items() if stars), default=0)
        latest = self.games[-1].stage if self.games else 0
        # A player who has passed over a stage is not sent back to it.
        ahead = max(furthest + 1, latest)
        wanted = [
            *([ahead] if ahead <= self.last_open else []),
            *(number for number, stars in self.stars.items() if not stars),
            *(number for number, stars in self.stars.items() if stars < MOST_STARS),
        ]
        return self.stages[wanted[0] - 1] if wanted else None

    @property
    def chapters(self) -> dict[str, list[Stage]]:
        found: dict[str, list[Stage]] = {}
        for stage in self.stages:
            found.setdefault(stage.chapter, []).append(stage)
        return found

    def without(self, game: int) -> "Journey":
        return Journey(self.variant, [each for each in self.games if each.game != game])


async def journeys_of(player: Player, whose: int) -> dict[str, Journey]:
    async with player.database.read() as tx:
        games = await journeys.games_of(tx, whose)
    return {
        key: Journey(VARIANTS[key], [each for each in games if each.variant == key])
        for key in JOURNEYS
    }


async def journey_of(player: Player, variant: Variant | None) -> Journey:
    """With no game named, that of the current game if it has one."""
    if variant and variant.key not in JOURNEYS:
        raise RefusedError("no_journey", game=variant)
    found = await journeys_of(player, player.id)
    return found.get((variant or player.variant).key, found[FREECELL.key])


def origin_of(stage: Stage) -> Origin:
    return Origin(Kind.JOURNEY, stage.variant, stage.deal, stage=stage.number)


async def enter(player: Player, journey: Journey, number: int | None) -> None:
    """That stage, or the next. An unfinished game of it is gone back to."""
    if number is None:
        if journey.next is None:
            raise RefusedError("journey_done")
        number = journey.next.number
    if not 1 <= number <= len(journey.stages):
        raise RefusedError("no_such_stage", last=len(journey.stages))
    if number > journey.last_open:
        raise RefusedError("stage_closed", last=journey.last_open, most=MOST_PASSED_OVER)
    last = next((each for each in reversed(journey.games) if each.stage == number), None)
    if last and last.status == Status.PLAYING and last.won_in is None:
        await saves.go_to(player, last.game)
        return
    stage = journey.stages[number - 1]
    mode = stage.variant.default_autoplay
    game = Game.begin(deal(stage.deal, stage.variant), mode)
    await saves.begin(player, origin_of(stage), game, mode, stage.par)
