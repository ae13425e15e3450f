"""The words that go with a board, on both fronts. A kind of play may have a subclass."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

from bot.service.boards.board import AnyView, BoardView
from bot.service.visibility import OWN
from bot.views import descriptions
from bot.views.viewer import Viewer
from render import Badge, Highlight

Facts = TypeVar("Facts")

_BY_KIND: dict[str, type["Captions[Any]"]] = {}


class Captions(ABC, Generic[Facts]):
    kind: ClassVar[str]
    marks_last_move: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        _BY_KIND[cls.kind] = cls

    def __init__(self, viewer: Viewer, view: BoardView[Facts]) -> None:
        self.viewer, self.words = viewer, viewer.words
        self.view, self.cards, self.facts = view, view.cards, view.facts

    @abstractmethod
    def title(self) -> str: ...

    def progress(self) -> str:
        cards = self.cards
        if cards.limit is None:
            return descriptions.progress(self.words, cards.moves, cards.par)
        return self.words("picture.puzzle", par=cards.limit, left=cards.limit - cards.moves)

    def in_chat(self, said: Sequence[str]) -> list[str]:
        """The lines of its message, given what a command has to say."""
        return [*said]

    def at_table(self) -> list[str]:
        """The lines that stand beside the cards."""
        return []

    def introduction(self) -> str:
        """For a page that is shown the board before its first move."""
        return ""

    def badge(self) -> Badge | None:
        return None

    def banner(self) -> list[str]:
        """The lines on the picture of a won game."""
        return []

    def highlights(self) -> list[Highlight]:
        """What was special about a win, the rarest first."""
        return []


def captions_of(viewer: Viewer, view: AnyView) -> Captions[Any]:
    return _BY_KIND.get(view.kind, _BY_KIND[OWN])(viewer, view)
