"""The controls under a board, and the panels that can take their place.

docs/contributors/pictures.md explains their layout.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.service.play.boards import Board
from bot.service.visibility import has_fixed_autoplay
from bot.views.play.move_buttons import MoveControls
from bot.views.reply import Button, Choice, Rows, Select, Style, Tap
from bot.views.words import Words
from data.records import Status
from freecell.moves import Move, Place
from freecell.notation import format_move
from freecell.solver import Verdict
from freecell.solver.difficulty import Level
from freecell.variants import MOST_CELLS, VARIANTS, AutoPlay, Variant

TYPE_BOX = "type"


def can_rescue(board: Board) -> bool:
    """A game with a par is known to be winnable from its deal, so there is a way back."""
    game = board.game
    coached = game.coached and not game.is_puzzle
    return game.playing and coached and game.moves > 0 and game.par is not None


def is_lost(board: Board) -> bool:
    return board.stuck or board.verdict is Verdict.LOST


def can_review(board: Board) -> bool:
    game = board.game
    coached = game.coached and not game.is_puzzle
    return coached and game.moves > 0 and (not game.playing or is_lost(board))


class Controls:
    """Each control is tied to this state of this board."""

    def __init__(self, words: Words, board: Board) -> None:
        self.words = words
        self.board = board
        self._game = board.game
        self._position = board.game.position

    def tap(self, command: str = "") -> Tap:
        return Tap(command, self._game.owner, self._game.id, self._game.version)

    def button(
        self, name: str, style: Style = Style.PLAIN, *, command: str = "", enabled: bool = True
    ) -> Button:
        """`name` is the label's key, and the command too unless one is given."""
        return Button(
            self.words(f"button.{name}"),
            self.tap(command or self._asking_first(name)),
            style,
            enabled,
        )

    def choice(self, name: str, command: str = "") -> Choice:
        return Choice(self.words(f"button.{name}"), command or self._asking_first(name))

    def daily(self) -> Choice:
        """It names its game, because opening a daily starts its clock."""
        game = self.board.daily
        return Choice(self.words("button.daily", game=game), f"daily {game.key}")

    def _asking_first(self, command: str) -> str:
        is_help = command in {"hint", "check", "rescue", "review"}
        return f"confirm {command}" if is_help and self._game.help_costs_rank else command

    def select(self, name: str, choices: Sequence[Choice]) -> Select:
        """The name goes in its id: with the same id, Discord may show the last menu's choice."""
        chosen = next((choice.label for choice in choices if choice.chosen), None)
        return Select(chosen or self.words(f"menu.{name}"), self.tap(name), choices)

    def for_playing(self, hint: Move | None = None, source: Place | None = None) -> Rows:
        """With a `source`, only the moves from there."""
        if not self._game.playing or self.board.stuck:
            return [*self._what_next(), self._ending_row(), self.last_row()]
        undone = self._game.recorded - self._game.moves
        redo = [self.choice("redo")] if undone else []
        if undone > 1:
            redo.append(self.choice("redo_all", "redo all"))
        after = [self.choice("type", f"{TYPE_BOX} {self.words.language}")]
        if is_lost(self.board) and can_rescue(self.board):
            after.append(self.choice("review"))
        if self.board.can_finish:
            # Finish and the hint share a button, so the menu has the other one.
            after += [self.choice("finish", "home")] if hint else []
            after += [self.choice("hint")] if self._game.coached and not hint else []
        moves = MoveControls(self.words, self._position, self.tap, hint)
        return [*moves.rows(source, redo, after), self.last_row(hint, back=source is not None)]

    def last_row(self, hint: Move | None = None, *, back: bool = False) -> list[Button]:
        """Back takes the place of More…, so that a double tap on either does nothing."""
        more = self.button("back", command="board") if back else self.button("menu")
        # It names no owner, so that an onlooker who taps it gets a link to their own table.
        table = [Button(self.words("button.table"), Tap("web"))] if self.board.has_table else []
        return [self._undo(), self._help(hint), *table, more]

    def _undo(self) -> Button:
        game, board = self._game, self.board
        if game.playing and not game.recorded:
            if board.way_back and not board.game_waiting:
                return self.button("resume")
            if board.first:
                return self.button("tutorial", Style.GOOD)
        return self.button("undo", enabled=game.status is not Status.RESIGNED and game.moves > 0)

    def _help(self, hint: Move | None) -> Button:
        if hint:
            command = format_move(self._position, hint)
            return self.button("play_hint", Style.PRIMARY, command=command)
        if self.board.can_finish:
            return self.button("finish", Style.GOOD, command="home")
        if is_lost(self.board) and can_rescue(self.board):
            return self.button("rescue", Style.PRIMARY)
        if can_review(self.board):
            return self.button("review")
        helps = self._game.playing and self._game.coached and not is_lost(self.board)
        return self.button("hint", enabled=helps)

    def _what_next(self) -> Rows:
        """It lies where the last moves were, and so is a menu, which a double tap only opens."""
        game, ending = self._game, self.board.ending
        offered = {
            "new": not game.is_puzzle and self.board.game_waiting and self._new_deal(),
            "keep_streak": ending.can_keep_streak and "daily yesterday",
            "next_puzzle": not (game.is_puzzle and game.status is Status.WON) and "puzzle",
            "next_daily_puzzle": not (game.is_puzzle and game.origin.day) and "puzzle daily",
            "next_challenge": ending.can_challenge and "challenge this",
            "return": game.is_puzzle and self.board.game_waiting and "return",
        }
        choices = [self.daily()] if ending.daily_waits else []
        choices += [self.choice(name, command) for name, command in offered.items() if command]
        return [[self.select("what_next", choices)]] if game.position.won or game.is_puzzle else []

    def _new_deal(self) -> str:
        cells = self._game.variant.cells
        fewer = f"{cells} cells" if cells < MOST_CELLS else ""
        return " ".join(filter(None, ["new", fewer, self.board.level]))

    def _ending_row(self) -> list[Button]:
        """With one menu it replaces four rows, so a double tap on the last move does no harm."""
        game = self._game
        if game.is_puzzle and game.status is Status.WON:
            return [self.button("next_puzzle", Style.GOOD, command="puzzle"), self.button("share")]
        if game.is_puzzle:
            retry = self.button("try_again", Style.GOOD, command="restart")
            return [retry, self.button("answer", command="puzzle answer")]
        row = [self.button("new", Style.GOOD, command=self._new_deal())]
        if self.board.game_waiting:
            row = [self.button("return", Style.GOOD)]
        if game.status is Status.RESIGNED:
            row.append(self.button("resume"))
        elif game.status is Status.WON:
            row += [] if game.hides_result else [self.button("share")]
        elif game.moves:
            row.append(self.button("review" if can_rescue(self.board) else "restart"))
        return row


@dataclass(frozen=True, slots=True)
class NewGame:
    """What is chosen so far. Nothing is stored: each control carries all of it."""

    variant: Variant
    # They are kept while ForeCell, whose cells are fixed, is chosen.
    cells: int
    level: Level | None
    # Those that can be won with the variant's cells.
    levels: tuple[Level, ...]
    # Whether the player has an unfinished game of this variant, besides the one on the board.
    kept: bool

    @property
    def possible(self) -> bool:
        return self.level is None or self.level in self.levels

    def __str__(self) -> str:
        return f"{self.variant.key} {self.cells} cells {self.level or 'any'}"


def more_rows(controls: Controls, *, in_server: bool, challenges_on: bool) -> Rows:
    """Whatever posts to the channel or ends the game is in a menu, out of a double tap's reach."""
    board, button = controls.board, controls.button
    challenge = ["challenge"] if challenges_on else []
    together = ["together", "race", *challenge, "leaderboard"] if in_server else []
    elsewhere = [
        controls.choice("games"),
        controls.daily(),
        *map(controls.choice, ("puzzle", *together, "stats", "tutorial")),
    ]
    if board.has_activity:
        # Table opens inside Discord then, which not everyone can do.
        elsewhere.append(controls.choice("table_link", "web link"))
    games = [button("choose", Style.GOOD)]
    can_resume = board.way_back or board.game.status is Status.RESIGNED
    if board.game_waiting:
        games = [button("return", Style.GOOD)]
        elsewhere.insert(0, controls.choice("choose"))
    elif can_resume and button("resume") not in controls.last_row():
        games.append(button("resume"))
    return [
        [controls.select("this_game", _this_game(controls, in_server=in_server))],
        [controls.select("elsewhere", elsewhere)],
        games,
        [button("settings", command="panel"), button("rules"), button("help")],
        controls.last_row(back=True),
    ]


def confirming_rows(controls: Controls, wanted: str) -> Rows:
    """The yes is in a row of its own, where a second tap on Hint does not land."""
    return [
        [controls.button("use_help", Style.DANGER, command=wanted)],
        controls.last_row(back=True),
    ]


def _this_game(controls: Controls, *, in_server: bool) -> list[Choice]:
    game = controls.board.game
    offered = {
        "check": game.playing and game.coached and not game.is_puzzle,
        "review": can_review(controls.board),
        "share": not game.hides_result,
        "replay": game.moves > 0 and not game.open,
        "thread": in_server,
        "restart": game.moves > 0,
        "resign": game.playing,
    }
    choices = [controls.choice(name) for name, possible in offered.items() if possible]
    if game.playing and not has_fixed_autoplay(game.origin):
        choices += [
            Choice(controls.words(f"menu.autoplay_{mode}"), f"autoplay {mode}")
            for mode in AutoPlay
            if mode is not game.autoplay
        ]
    return choices


def new_game_rows(controls: Controls, chosen: NewGame) -> Rows:
    words, variant = controls.words, chosen.variant

    def choice(label: str, changed: NewGame) -> Choice:
        return Choice(label, f"choose {changed}", chosen=changed == chosen)

    games = [
        choice(each.name, chosen if key == variant.key else replace(chosen, variant=each))
        for key, each in VARIANTS.items()
    ]
    cells = [
        choice(words.count("cell", count), replace(chosen, cells=count))
        for count in range(MOST_CELLS, -1, -1)
    ]
    if variant.deals_to_cells:
        cells = [choice(words.count("cell", variant.cells), chosen)]
    levels = [
        choice(words(f"menu.level_{level or 'any'}"), replace(chosen, level=level))
        for level in (None, *Level)
    ]
    deal = f"new {replace(chosen, cells=variant.cells)}"
    actions = [
        controls.button("deal", Style.GOOD, command=deal, enabled=chosen.possible),
        controls.button("rules", command=f"rules {variant.key}"),
    ]
    if chosen.kept:
        actions.append(controls.button("carry_on", command=f"play {variant.key}"))
    return [
        [controls.select("game", games)],
        [controls.select("cells", cells)],
        [controls.select("level", levels)],
        actions,
        controls.last_row(back=True),
    ]
