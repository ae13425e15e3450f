"""What a command's function is given."""

from dataclasses import dataclass

from bot.service import saves, streaks
from bot.service.boards.board import Board
from bot.service.boards.own import own_game
from bot.service.caller import Caller
from bot.service.coach import tutorial
from bot.service.play import games
from bot.service.player import Player
from bot.views import descriptions
from bot.views.play.beginnings import how_it_differs, how_to_move, streak_warning, way_back
from bot.views.play.board import NO_FOCUS, Focus, show_board
from bot.views.reply import Reply, Screen
from bot.views.viewer import Viewer
from bot.views.words import Words
from data.records import Status
from freecell.solver import Verdict


@dataclass(frozen=True, slots=True)
class Request:
    """`player` is for the service and `viewer` for the views; both follow a change of settings."""

    player: Player
    # The board that the command is for, unless that is the player's own game.
    other: Board | None = None

    @property
    def front(self) -> Board:
        return self.other or own_game(self.player)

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
        return "" if self.other else descriptions.title(self.words, self.player.game().origin)

    @property
    def heading(self) -> str:
        """The line above a board of which there is nothing else to say. A win has its own."""
        return "" if self.front.cards.status is Status.WON else f"**{self.title}**"

    def screen(self, value: Screen) -> Reply:
        """For the table, which lays the value out by itself."""
        return Reply("", self.words, screen=value)

    async def introduction(self) -> str:
        """For a game that has just begun: what a player needs until their first win."""
        game, won = self.player.game(), await games.games_won(self.player)
        twist = "" if game.variant.key in won else how_it_differs(self.words, game)
        return f"{twist}\n{'' if won else how_to_move(self.viewer, game)}".strip()

    async def way_back(self, *, just_begun: bool = True) -> str:
        """For a game that has just become current. It warns first of a streak that would end."""
        if self.other:
            return ""
        left = await streaks.rests_on_other_game(self.player)
        found = await saves.way_back(self.player) if left or just_begun else None
        resumed = found.game if found else None
        if left:
            return streak_warning(self.words, self.player.game(), left, resumed)
        return way_back(self.words, self.player.game(), resumed)

    async def board(
        self, *lines: str, focus: Focus = NO_FOCUS, verdict: Verdict | None = None
    ) -> Reply:
        """The board in front of the player, under the given lines."""
        board = self.front
        view = await board.view(verdict, with_menu=focus.panel is not None)
        if not self.caller.at_table:
            await board.note_shown_in_chat()
            if view.is_own_game and await tutorial.leave(self.player):
                lines = (self.words("tutorial.left_for_game"), *lines)
        return show_board(self.viewer, view, *lines, focus=focus)
