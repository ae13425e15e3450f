"""What a command's function is given."""

from dataclasses import dataclass

from bot.service import saves
from bot.service.caller import Caller
from bot.service.play import boards
from bot.service.player import Player
from bot.views import descriptions
from bot.views.play.beginnings import how_it_differs, how_to_move, way_back
from bot.views.play.board import NO_FOCUS, Focus, show_board
from bot.views.reply import Reply
from bot.views.viewer import Viewer
from bot.views.words import Words
from freecell.solver import Verdict


@dataclass(frozen=True, slots=True)
class Request:
    """`player` is for the service and `viewer` for the views; both follow a change of settings."""

    player: Player

    @property
    def caller(self) -> Caller:
        return self.player.caller

    @property
    def words(self) -> Words:
        return self.viewer.words

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.caller, self.player.preferences)

    @property
    def title(self) -> str:
        """That of the current game."""
        return descriptions.title(self.words, self.player.game().origin)

    @property
    def heading(self) -> str:
        """The line above a board of which there is nothing else to say. A win has its own."""
        return "" if self.player.game().position.won else f"**{self.title}**"

    async def introduction(self) -> str:
        """For a game that has just begun: what a player needs until their first win."""
        game, won = self.player.game(), await boards.games_won(self.player)
        twist = "" if game.variant.key in won else how_it_differs(self.words, game.variant)
        return f"{twist}\n{'' if won else how_to_move(self.viewer, game)}".strip()

    async def way_back(self) -> str:
        """For a game that has just begun."""
        return way_back(self.words, self.player.game(), await saves.next_resumed(self.player))

    async def board(
        self, *lines: str, focus: Focus = NO_FOCUS, verdict: Verdict | None = None
    ) -> Reply:
        """The current game under the given lines."""
        board = await boards.current(self.player, verdict)
        return show_board(self.viewer, board, *lines, focus=focus)
