"""A lesson of the tutorial. Its address says how far the learner is, so it is never out of date."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Self

from bot.service import saves
from bot.service.boards.actions import WON, Offer, Verb, usual
from bot.service.boards.advice import Advice
from bot.service.boards.board import Board, BoardView, Cards
from bot.service.coach import tutorial
from bot.service.coach.tutorial import COURSES, Progress
from bot.service.errors import RefusedError
from bot.service.player import Player
from bot.service.visibility import Address
from bot.settings import PRIVATE
from data.errors import StoreError
from data.records import Status
from freecell.finishing import moves_home
from freecell.game import Step, play
from freecell.moves import Move
from freecell.phrases import Phrase
from freecell.solver import Verdict
from freecell.variants import VARIANTS, AutoPlay

_STANDS_FOR = {"resign": "leave", **dict.fromkeys(("check", "rescue", "redo"), "hint")}


@dataclass(frozen=True, slots=True)
class LessonFacts:
    progress: Progress
    # Why the move that was just tapped is not the one that the lesson asks for.
    objection: RefusedError | None = None


@dataclass
class LessonBoard(Board):
    kind = "lesson"

    player: Player
    progress: Progress
    hinted: bool = False
    objection: RefusedError | None = None

    @classmethod
    async def find(cls, player: Player, address: Address) -> Self:
        course = next(islice(COURSES, address.id - 1, None), None) if address.id else None
        if course is None:
            raise RefusedError("game_gone")
        return cls(player, Progress.numbered(course, address.version))

    @classmethod
    def meaning(cls, player: Player, command: str) -> str | None:
        if command == "board" and player.current_game and tutorial.is_in(player):
            unfinished = tutorial.progress_of(player).lesson is not None
            return command if unfinished and tutorial.is_learning_here(player) else None
        return _STANDS_FOR.get(command, command)

    @property
    def address(self) -> Address:
        return Address([*COURSES].index(self.progress.course) + 1, self.progress.number, self.kind)

    @property
    def cards(self) -> Cards:
        progress, lesson, made = self.progress, self.progress.lesson, len(self.progress.path)
        if lesson is None:
            return Cards(
                progress.step, AutoPlay.OFF, Status.WON, made, made, before=progress.before
            )
        hint = progress.right_moves[0] if self.hinted or not lesson.puzzle else None
        counts = Status.PLAYING, made, made
        return Cards(progress.step, lesson.mode, *counts, hint=hint, before=progress.before)

    @property
    def is_played_here(self) -> bool:
        return tutorial.is_learning_here(self.player)

    def why_not(self, verb: Verb) -> RefusedError | None:
        over = self.progress.lesson is None and verb not in {Verb.UNDO, Verb.RESTART}
        return RefusedError("tutorial_over") if over else None

    async def view(
        self, verdict: Verdict | None = None, *, with_menu: bool = False
    ) -> BoardView[LessonFacts]:
        player, course = self.player, self.progress.course
        actions = [*usual("move", "undo", "hint"), Offer("leave_tutorial", "leave")]
        # `play` carries on with an unfinished game, where `new` would put it away.
        ways_on = [
            Offer("play_game", f"play {course}", WON, label_facts={"game": VARIANTS[course]})
        ]
        ways_on += [
            Offer("learn_game", f"tutorial {other}", WON, label_facts={"game": VARIANTS[other]})
            for other in COURSES
            if other != course
        ]
        about = self.kind, self.address, player.id, player.preferences[PRIVATE]
        facts = LessonFacts(self.progress, self.objection)
        offers = actions if self.progress.lesson else [], ways_on
        return BoardView(*about, self.cards, facts, *offers, why_no_move=self.why_not(Verb.MOVE))

    async def note_shown_in_chat(self) -> None:
        with suppress(StoreError):
            await tutorial.keep(self.player, self.progress)
        await saves.note_other_cards_seen(self.player)

    def steps_for(self, phrases: Sequence[Phrase]) -> Sequence[Step]:
        return tutorial.steps_typed(self.progress, phrases)

    def steps_home(self) -> Sequence[Step]:
        """A lesson asks for one move."""
        cards = self.cards
        first = islice(moves_home(cards.position), 1)
        return [play(cards.position, move, cards.autoplay) for move in first]

    async def add_steps(self, steps: Sequence[Step]) -> None:
        """Every legal move has a button, so a tap on a wrong one is answered in the lesson."""
        progress = self.progress
        try:
            for step in steps:
                progress = progress.after(step.move) if step.move else progress
        except RefusedError as error:
            if not (self.player.caller.tapped or self.player.caller.at_table):
                raise
            self.objection = error
        else:
            self.progress = progress

    async def go_to(self, number: int) -> None:
        self.progress = Progress.at(self.progress.course, self.progress.path[:number])

    async def advise(self, *, short: bool) -> Advice:
        return Advice(Verdict.WINNABLE, tuple(self.progress.right_moves[:1]))

    async def note_hint(self, line: Sequence[Move]) -> None:
        self.hinted = True
