"""A position to win in a given number of moves."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.service import live
from bot.service.boards.actions import ENDED, USUAL, WON, Offer, Verb
from bot.service.boards.advice import Advice
from bot.service.boards.endings import Ending
from bot.service.boards.own import DAYS_PUZZLE, NEXT_PUZZLE, OwnFacts, OwnGame
from bot.service.contests import same_cards
from bot.service.errors import RefusedError
from bot.service.events import Change
from bot.service.kinds.contests import COACHING
from bot.service.puzzles import runs
from bot.service.puzzles.solving import failed_game, shortest_answer
from data import members, puzzles
from data.live_messages import LiveKind, Subject
from data.records import Kind, Save
from freecell.game import Step
from freecell.solver import Verdict

_MISSED = ENDED - WON


class PuzzleGame(OwnGame):
    kind = Kind.PUZZLE
    fixed_autoplay = True
    counts_tries = True
    has_news_in_play = True
    starts_from_deal = False
    # One a minute would flood the channel.
    announces_win = False

    @property
    def move_limit(self) -> int:
        return self.save.par or 0

    def why_not(self, verb: Verb) -> RefusedError | None:
        if verb in {Verb.RESCUE, Verb.REVIEW}:
            return RefusedError(f"no_puzzle_{verb}")
        if verb in COACHING and self.is_open:
            return RefusedError("no_help_in_puzzle")
        if verb is Verb.CHECK and self.save.origin.stage and not runs.is_missed(self.save):
            return RefusedError("no_check_in_run")
        return super().why_not(verb)

    @property
    def needs_ending_in_play(self) -> bool:
        """Being out of moves is an ending too."""
        return bool(self.save.origin.stage) or self.save.moves == self.move_limit

    async def ending(self) -> Ending:
        save, player, found = self.save, self.player, await super().ending()
        at_an_end = bool(save.result) or runs.is_missed(save)
        run = await runs.bests(player, in_server=at_an_end) if save.origin.stage else None
        return replace(
            found, run=run, can_retry=at_an_end and await failed_game(player) not in {None, save.id}
        )

    def ways_on(self, facts: OwnFacts) -> list[Offer]:
        if self.save.origin.stage:
            on = "run_again" if runs.is_missed(self.save) else "run_on"
            first = [Offer(on, "puzzle run", WON), Offer("run_again", "puzzle run", _MISSED)]
        elif self.save.origin.goal:
            first = [Offer("next_opening", "puzzle opening", WON)]
        else:
            first = [replace(NEXT_PUZZLE, minor=False)]
        return [
            *first,
            replace(USUAL["share"], phases=WON),
            Offer("try_again", "restart", _MISSED),
            Offer("answer", "puzzle answer", _MISSED),
            *self.dailies(facts),
            replace(NEXT_PUZZLE, phases=_MISSED),
            Offer(
                "next_opening",
                "puzzle opening",
                _MISSED if self.save.origin.goal else ENDED,
                minor=True,
            ),
            *([] if self.save.origin.stage else [Offer("run", "puzzle run", ENDED, minor=True)]),
            *(
                [Offer("retry", "puzzle retry", ENDED, minor=True)]
                if facts.ending.can_retry
                else []
            ),
            *([] if self.save.origin.day else [replace(DAYS_PUZZLE, phases=ENDED)]),
            *([replace(USUAL["return"], phases=ENDED, minor=True)] if facts.game_waiting else []),
        ]

    async def advise(self, *, short: bool) -> Advice:
        """Only a win in the moves that are left counts as one."""
        player, save = self.player, self.save
        player.charge()
        search = partial(
            shortest_answer, save.position, save.origin.goal, self.move_limit - save.moves
        )
        line = await player.resources.solver_pool.run_once(player.id, search)
        return Advice(Verdict.WINNABLE if line else Verdict.LOST, line)

    async def had_help_elsewhere(self, winning: Sequence[Step]) -> bool:
        async with self.player.database.read() as tx:
            if (helped := await puzzles.earlier_help(tx, self.save.attempt)) is not None:
                return helped
        return await same_cards.were_played_elsewhere(self.player, self.save, winning)

    async def restart(self) -> None:
        """It stays the same game, or each try would be a line in the list of games."""
        await self.go_to(0)

    async def note_change(self, change: Change, save: Save, *, first_win: bool) -> Save:
        if first_win and save.origin.day:
            servers, day = await members.servers_of(change.tx, save.owner), save.origin.day
            await live.touch(change, [Subject(LiveKind.MORNING, each, day) for each in servers])
        return save
