"""The buttons under a board. No row has more than four, so that none wraps on a phone."""

from dataclasses import dataclass

from bot.service.boards import Board
from bot.views.reply import Button, Rows, Style
from bot.views.taps import Tap
from bot.views.words import Words
from data.records import Status
from freecell.moves import COLUMNS, HOME, Area, Move, Place
from freecell.notation import format_move
from freecell.position import Position
from freecell.rules import is_idle, moves_from
from freecell.solver import Verdict

TYPE_BOX = "type"
_ROW = 4


@dataclass(frozen=True, slots=True)
class Pick:
    """A tapped card with the moves left to choose from; `splitting` once only a count is."""

    source: Place
    moves: list[Move]
    splitting: bool = False


def choices(position: Position, source: Place) -> list[Move]:
    return [move for move in moves_from(position, source) if not is_idle(position, move)]


class Controls:
    def __init__(self, words: Words, board: Board, *, in_server: bool) -> None:
        self._words = words
        self._board = board
        self._save = board.game
        self._position = board.game.position
        self._in_server = in_server

    def rows(self, pick: Pick | None, hint: Move | None, *, menu: bool) -> Rows:
        stuck = self._board.stuck
        lost = stuck or self._board.verdict is Verdict.LOST
        if menu:
            upper = self._menu()
        elif self._save.status is not Status.PLAYING or stuck:
            upper = self._game_over()
        elif pick and pick.splitting:
            upper = self._counts(pick)
        else:
            upper = self._targets(pick) if pick else self._sources()
        return [*upper, self._history(hint, lost)]

    def _button(
        self, label: str, command: str, style: Style = Style.PLAIN, enabled: bool = True
    ) -> Button:
        save = self._save
        return Button(label, Tap(command, save.owner, save.id, save.version), style, enabled)

    def _named(self, command: str, style: Style = Style.PLAIN, enabled: bool = True) -> Button:
        return self._button(self._words(f"button.{command}"), command, style, enabled)

    def _place(self, place: Place, command: str | None, style: Style = Style.PLAIN) -> Button:
        cards = self._position.cards_at(place)
        if self._words.spoken:
            label = (
                f"{place}: {self._words.show(cards[-1]) if cards else self._words('text.empty')}"
            )
        else:
            # With the place's name as well, four buttons no longer fit across a phone.
            label = cards[-1].label if cards else f"[{place}]"
        return self._button(label, command or "board", style, command is not None)

    def _table(self, places: dict[Place, Button], home: Button) -> Rows:
        typing = self._button(self._words("button.type"), f"{TYPE_BOX} {self._words.language}")
        rows = [
            [places[place] for place in row]
            for row in (self._position.cell_places, COLUMNS[:_ROW], COLUMNS[_ROW:])
            if row
        ]
        return [*rows, [home, typing, self._named("menu")]]

    def _sources(self) -> Rows:
        options = {source: choices(self._position, source) for source in self._position.sources}
        places = {
            source: self._place(source, self._first_tap(moves) if moves else None)
            for source, moves in options.items()
        }
        homeward = (move for moves in options.values() for move in moves if move.target == HOME)
        return self._table(places, self._home(next(homeward, None)))

    def _first_tap(self, moves: list[Move]) -> str:
        """Empty cells are all one place, and so are empty columns."""
        places = {
            move.target if self._position.cards_at(move.target) else move.target.area
            for move in moves
        }
        if len(places) > 1:
            return f"pick {moves[0].source}"
        return self._towards(moves[0].target, moves) or "board"

    def _towards(self, target: Place, moves: list[Move]) -> str | None:
        matching = [move for move in moves if move.target == target]
        if len(matching) > 1:
            return f"pick {matching[0].source} {target}"
        return format_move(self._position, matching[0]) if matching else None

    def _targets(self, pick: Pick) -> Rows:
        places = {}
        for place in self._position.sources:
            command = self._towards(place, pick.moves)
            places[place] = self._place(place, command, Style.GOOD if command else Style.PLAIN)
        places[pick.source] = self._place(pick.source, "board", Style.PRIMARY)
        homeward = (move for move in pick.moves if move.target.area is Area.FOUNDATION)
        return self._table(places, self._home(next(homeward, None)))

    def _home(self, move: Move | None) -> Button:
        if move is None:
            return self._button(self._words("button.home"), "board", enabled=False)
        card = self._position.cards_at(move.source)[-1]
        label = self._words("button.send_home", card=card)
        return self._button(label, format_move(self._position, move), Style.GOOD)

    def _counts(self, pick: Pick) -> Rows:
        pile = self._position.cards_at(pick.source)
        buttons = [
            self._button(
                f"{self._words.show(pile[-move.count])} ×{move.count}",
                format_move(self._position, move),
                Style.GOOD,
            )
            for move in reversed(pick.moves)
        ]
        buttons.append(self._button(self._words("button.cancel"), "board"))
        return [buttons[start : start + _ROW] for start in range(0, len(buttons), _ROW)]

    def _history(self, hint: Move | None, lost: bool) -> list[Button]:
        save = self._save
        live = save.status is not Status.RESIGNED
        coached = save.status is Status.PLAYING and save.coached
        row = [
            self._named("undo", enabled=live and save.moves > 0),
            self._named("redo", enabled=live and save.recorded > save.moves),
            self._named("hint", enabled=coached),
        ]
        if hint:
            command = format_move(self._position, hint)
            row.append(self._button(self._words("button.play_hint"), command, Style.PRIMARY))
        elif lost and coached and save.moves:
            row.append(self._named("rescue", Style.PRIMARY))
        return row

    def _game_over(self) -> Rows:
        again = {Status.WON: "share", Status.RESIGNED: "resume", Status.PLAYING: "restart"}
        return [
            [self._named("new", Style.GOOD), self._named(again[self._save.status])],
            [self._named("review", enabled=self._save.coached), self._named("menu")],
        ]

    def _menu(self) -> Rows:
        playing = self._save.status is Status.PLAYING
        coached = playing and self._save.coached
        return [
            [self._named("new"), self._named("restart"), self._named("resign", enabled=playing)],
            [self._named("share"), self._named("replay"), self._named("check", enabled=coached)],
            [self._named("daily"), self._named("stats"), self._named("settings")],
            [
                self._button(self._words("button.back"), "board", Style.PRIMARY),
                self._named("help"),
                *([self._named("thread")] if self._in_server else []),
            ],
        ]
