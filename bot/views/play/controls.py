"""The controls under a board, and the panels that can take their place.

After a tap the text above the board is only its title, so the picture stays where it is.

A second tap on the same board counts once, and one that lands on the next board must do no harm. So
Back takes the place of More…, Finish is not among the moves, whatever posts to the channel or ends
the game is in a menu, and a finished game has only a menu where its moves were. Undo or Redo takes
back anything that a stray tap can still do.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.service.boards.actions import ENDED, USUAL, Offer, Phase
from bot.service.boards.board import AnyView
from bot.service.boards.own import OwnFacts
from bot.service.dealing import has_winnable_deals
from bot.views.play.move_buttons import MoveControls
from bot.views.reply import Button, Choice, Rows, Select, Style, Tap
from bot.views.words import Words
from freecell.moves import Move, Place
from freecell.notation import format_move
from freecell.solver.difficulty import Level
from freecell.variants import MOST_CELLS, VARIANTS, AutoPlay, Variant

TYPE_BOX = "type"


class Controls:
    """Each is tied to this state of this board, and is there only if the board allows it."""

    def __init__(self, words: Words, view: AnyView, *, edits: bool = True) -> None:
        self.words = words
        self.view = view
        self.allowed = view.allowed
        self._cards = view.cards
        # A tap on a player's own game replaces its message only with another board.
        self._edits = edits and not view.is_own_game
        self._own: OwnFacts | None = view.facts if view.is_own_game else None

    def tap(self, command: str = "") -> Tap:
        return Tap(command, self.view.owner, self.view.address, self._edits)

    def button(
        self, name: str, style: Style = Style.PLAIN, *, command: str = "", enabled: bool = True
    ) -> Button:
        """`name` is the label's key, and the command too unless one is given."""
        return Button(self.words(f"button.{name}"), self.tap(command or name), style, enabled)

    def choice(self, name: str, command: str = "") -> Choice:
        return Choice(self.words(f"button.{name}"), command or name)

    def choice_for(self, offer: Offer) -> Choice:
        # Chat asks first only where a slip would cost a daily's rank: its other risks are in menus.
        asks = self.view.warnings.get(offer.command) == "daily.confirm_help"
        label = self.words(f"button.{offer.name}", **offer.label_facts)
        return Choice(label, f"confirm {offer.command}" if asks else offer.command)

    def button_for(self, offer: Offer, style: Style = Style.PLAIN) -> Button:
        label, command, *_ = self.choice_for(offer)
        return Button(label, self.tap(command), style)

    def choices(self, *names: str) -> list[Choice]:
        return [self.choice_for(self.allowed[name]) for name in names if name in self.allowed]

    def select(self, name: str, choices: Sequence[Choice]) -> Select:
        """The name goes in its id: with the same id, Discord may show the last menu's choice."""
        chosen = next((choice.label for choice in choices if choice.chosen), None)
        return Select(chosen or self.words(f"menu.{name}"), self.tap(name), choices)

    def extras(self, *, minor: bool) -> list[Offer]:
        """The actions that only this kind of board has."""
        found = (offer for name, offer in self.allowed.items() if name not in USUAL)
        return [offer for offer in found if offer.minor == minor]

    def moves(self, hint: Move | None) -> MoveControls:
        label = "menu.type_or_more" if self._own else "menu.restart_or_end"
        return MoveControls(self.words, self._cards.position, self.tap, hint, label)

    def for_playing(self, hint: Move | None = None, source: Place | None = None) -> Rows:
        """With a `source`, only the moves from there."""
        cards, allowed = self._cards, self.allowed
        if self._own:
            after = [self.choice("type", f"{TYPE_BOX} {self.words.language}")]
        else:
            after = list(map(self.choice_for, self.extras(minor=True)))
        if cards.phase in ENDED and (self._own or not cards.playing):
            return [*self._ways_on(), *([self.last_row()] if self._own else [])]
        redo = self.choices("redo")
        if cards.recorded - cards.moves > 1:
            redo.append(self.choice("redo_all", "redo all"))
        if "rescue" in allowed:
            after += self.choices("review")
        if "finish" in allowed:
            # Finish and the hint share a button, so the menu has the other one.
            after += self.choices("finish" if hint else "hint")
        last = self.last_row(hint, back=source is not None)
        return [*self.moves(hint).rows(source, redo, after), last]

    def last_row(self, hint: Move | None = None, *, back: bool = False) -> list[Button]:
        """Back takes the place of More…, so that a double tap on either does nothing."""
        row = [self._undo(), self._help(hint)]
        if self._own is None:
            return [*row, *map(self.button_for, self.extras(minor=False))]
        # It names no owner, so that an onlooker who taps it gets a link to their own table.
        table = [Button(self.words("button.table"), Tap("web"))] if self._own.has_table else []
        return [*row, *table, self.button("back", command="board") if back else self.button("menu")]

    def _undo(self) -> Button:
        if self._cards.playing and not self._cards.recorded:
            if "resume" in self.allowed:
                return self.button("resume")
            if self._own and self._own.first:
                return self.button("tutorial", Style.GOOD)
        return self.button("undo", enabled="undo" in self.allowed)

    def _help(self, hint: Move | None) -> Button:
        allowed = self.allowed
        if hint and "play_hint" in allowed:
            command = format_move(self._cards.position, hint)
            return self.button("play_hint", Style.PRIMARY, command=command)
        styles = {"finish": Style.GOOD, "rescue": Style.PRIMARY, "review": Style.PLAIN}
        for name, style in (styles | ({} if hint else {"hint": Style.PLAIN})).items():
            if name in allowed:
                return self.button_for(allowed[name], style)
        return self.button("hint", enabled=False)

    def _ways_on(self) -> Rows:
        """They replace four rows of moves, so that a double tap on the last move does no harm.

        The menu lies where the last moves were, and a double tap only opens it.
        """
        ways, in_last_row = self.view.next_steps, self._help(None).label
        first, *others = (way for way in ways if not way.minor)
        buttons = [self.button_for(first, Style.GOOD), *map(self.button_for, others)]
        buttons = [each for each in buttons if each.label != in_last_row][:2]
        if not self.view.owner:
            # The finished board stays in the channel.
            buttons = [each._replace(tap=each.tap._replace(edits=False)) for each in buttons]
        later = [self.choice_for(way) for way in ways if way.minor]
        has_menu = self._cards.phase is Phase.WON or len(later) > 1
        return [*([[self.select("what_next", later)]] if later and has_menu else []), buttons]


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
        return has_winnable_deals(self.variant) and self.level in {None, *self.levels}

    def __str__(self) -> str:
        return f"{self.variant.key} {self.cells} cells {self.level or 'any'}"


def more_rows(controls: Controls, *, in_server: bool, challenges_on: bool, threads: bool) -> Rows:
    """Whatever posts to the channel or ends the game is in a menu, out of a double tap's reach."""
    facts: OwnFacts = controls.view.facts
    button, allowed = controls.button, controls.allowed
    challenge = ["challenge"] if challenges_on else []
    together = ["together", "race", *challenge, "leaderboard"] if in_server else []
    elsewhere = [
        controls.choice("games"),
        Choice(controls.words("button.daily", game=facts.daily), f"daily {facts.daily.key}"),
        *map(controls.choice, ("journey", "puzzle", *together, "stats", "tutorial")),
    ]
    if facts.can_launch:
        # Table opens inside Discord then, and some prefer their browser.
        elsewhere.append(controls.choice("table_link", "web link"))
    games = [button("choose", Style.GOOD)]
    if "return" in allowed:
        games = [button("return", Style.GOOD)]
        elsewhere.insert(0, controls.choice("choose"))
    elif "resume" in allowed and button("resume") not in controls.last_row():
        games.append(button("resume"))
    this_game = _this_game(controls, threads=threads)
    return [
        *([[controls.select("this_game", this_game)]] if this_game else []),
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


def _this_game(controls: Controls, *, threads: bool) -> list[Choice]:
    extras = [*controls.extras(minor=False), *controls.extras(minor=True)]
    choices = [
        *controls.choices("check", "review", "share", "replay"),
        *([controls.choice("thread")] if threads else []),
        *controls.choices("restart", "resign"),
        *map(controls.choice_for, extras),
    ]
    if "autoplay" in controls.allowed:
        choices += [
            Choice(controls.words(f"menu.autoplay_{mode}"), f"autoplay {mode}")
            for mode in AutoPlay
            if mode is not controls.view.cards.autoplay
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
