"""A puzzle's words, and its answer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.service.boards.actions import MOVING, Phase
from bot.service.errors import Name
from bot.service.puzzles.runs import is_missed
from bot.service.puzzles.solving import PuzzleAnswer
from bot.service.visibility import is_open
from bot.views import descriptions
from bot.views.play.move_buttons import line_in_words
from bot.views.play.own_captions import OwnCaptions
from bot.views.play.sharing import replay_picture
from bot.views.reply import Button, Reply, Style, Tap
from bot.views.viewer import Viewer
from bot.views.words import Words
from data.records import Kind
from render import Badge, Tone, draw_replay


class PuzzleCaptions(OwnCaptions):
    kind = Kind.PUZZLE

    def introduction(self) -> str:
        game = self.facts.game
        key = game.origin.goal or ("daily" if game.open else "")
        task = self.words(f"puzzle.begin_{key}" if key else "puzzle.begin", par=game.par)
        if game.helped:
            return f"{task} {self.words('puzzle.for_fun')}"
        rule = self.words("puzzle.run_rule") if game.origin.stage == 1 else ""
        return f"{task} {self._too_late()}{rule}".strip()

    def progress(self) -> str:
        goal, left = self.facts.game.origin.goal, (self.cards.limit or 0) - self.cards.moves
        return self.words(f"picture.puzzle_{goal}", left=left) if goal else super().progress()

    def advice(self) -> str:
        keys = {Phase.STUCK: "puzzle.out_of_moves", Phase.RESIGNED: "puzzle.given_up"}
        return self.words(keys[self.cards.phase]) if self.cards.phase in keys else ""

    def badge(self) -> Badge | None:
        """An opening's cards stay on the board when it is solved."""
        solved = self.cards.phase is Phase.WON and self.facts.game.origin.goal
        return Badge(self.words("picture.solved"), Tone.GOOD) if solved else super().badge()

    def banner(self) -> list[str]:
        name = descriptions.puzzle_name(self.words, self.facts.game.origin.goal, self.cards.par)
        won = self.cards.phase is Phase.WON
        return [self.words("picture.solved"), name, self._which_try()] if won else []

    def win_lines(self) -> list[str]:
        key = "puzzle.reached" if self.facts.game.origin.goal else "puzzle.solved"
        solved = self.words(key, par=self.cards.par, how=self._which_try())
        return [solved, self._too_late()] if self.cards.phase is Phase.WON else []

    def standing(self) -> list[str]:
        return [self._run(), *super().standing()]

    def _run(self) -> str:
        words, game, run = self.words, self.facts.game, self.facts.ending.run
        missed, step = is_missed(game), game.origin.stage
        if not (run and step and (missed or game.result)):
            return ""
        said = [words("puzzle.run_over" if missed else "puzzle.run_on", count=step - missed)]
        said += [words("puzzle.run_best", best=run.best)] if run.best else []
        if run.server_best:
            name, best = run.server_best
            said.append(words("puzzle.run_server", best=best, name=Name(name)))
        # At an ending there is a button for it.
        said += [words("puzzle.run_again")] if self.cards.phase in MOVING else []
        return " ".join(said)

    def _which_try(self) -> str:
        game = self.facts.game
        key = "helped" if game.helped else "first_try" if game.tries == 1 else "later_try"
        return self.words(f"puzzle.{key}", tries=game.tries)

    def _too_late(self) -> str:
        game = self.facts.game
        in_time = game.open or (game.result and is_open(game.origin, game.result.won_at))
        return self.words("puzzle.closed") if game.origin.day and not in_time else ""


def answer_drawing(viewer: Viewer, answer: PuzzleAnswer) -> Callable[[], bytes]:
    words, game = viewer.words, answer.line
    name = descriptions.puzzle_name(words, answer.goal, game.moves)
    return partial(
        draw_replay,
        game,
        title=f"{game.start.variant.name} · {name}",
        detail=partial(descriptions.progress, words, par=None),
        banner=[words("button.answer"), name],
        look=viewer.look,
        labels=viewer.labels,
    )


def answer_in_words(words: Words, answer: PuzzleAnswer) -> str:
    said = words("puzzle.answer", moves=line_in_words(words, answer.line))
    if answer.ended_run is None:
        return said
    return f"{said}\n{words('puzzle.run_over', count=answer.ended_run)}"


def show_answer(viewer: Viewer, answer: PuzzleAnswer, animation: bytes, *, onwards: bool) -> Reply:
    words = viewer.words
    said = answer_in_words(words, answer)
    picture = replace(replay_picture(words, said.replace("*", ""), animation), in_words=str)
    name, command = next_after(answer)
    another = Button(words(f"button.{name}"), Tap(command, viewer.caller.id), Style.GOOD)
    return Reply(said, words, picture=picture, buttons=[[another]] if onwards else [])


def next_after(answer: PuzzleAnswer) -> tuple[str, str]:
    """The name of the button that leads on, and its command."""
    if answer.ended_run is not None:
        return "run_again", "puzzle run"
    return ("next_opening", "puzzle opening") if answer.goal else ("next_puzzle", "puzzle")
