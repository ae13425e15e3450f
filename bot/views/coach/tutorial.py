"""The words of a lesson of the tutorial."""

from collections.abc import Sequence

from bot.service.kinds.lesson import LessonBoard, LessonFacts
from bot.views.play.captions import Captions
from bot.views.play.move_buttons import move_label
from bot.views.refusals import explain
from freecell.cards import DECK
from freecell.notation import format_move
from render import Badge, Tone

# A lesson names a card as `{5H}`, so that text mode can spell it out.
_CARDS = {str(card): card for card in DECK}


class LessonCaptions(Captions[LessonFacts]):
    kind = LessonBoard.kind
    marks_last_move = False

    def title(self) -> str:
        return self.words("tutorial.title", game=self.cards.position.variant)

    def progress(self) -> str:
        pages = {"page": self.cards.moves + 1, "pages": len(self.facts.progress.lessons)}
        return self.words("steps.page", **pages) if self.cards.playing else ""

    def in_chat(self, said: Sequence[str]) -> list[str]:
        """The objection comes last, since on a phone the first lines may have scrolled away."""
        taught, objection = self.at_table()
        return [taught, self._how(), objection]

    def at_table(self) -> list[str]:
        progress, objection = self.facts.progress, self.facts.objection
        key = progress.lesson.key if progress.lesson else f"{progress.course}_done"
        objected = f"⚠️ {explain(self.words, objection)}" if objection else ""
        return [self.words(f"lesson.{key}", **_CARDS), objected]

    def badge(self) -> Badge | None:
        return None if self.cards.playing else Badge(self.words("steps.done"), Tone.GOOD)

    def _how(self) -> str:
        viewer, position, move = self.viewer, self.cards.position, self.cards.hint
        if move is None:
            return ""
        command = viewer.how_to_type(format_move(position, move))
        way = "terminal" if viewer.caller.in_terminal else "menu" if self.words.spoken else "button"
        return self.words(f"tutorial.how_{way}", command=command, label=move_label(position, move))
