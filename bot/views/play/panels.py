"""What takes the place of the moves under a board: More…, and the choice of a new game."""

from dataclasses import dataclass, replace

from bot.views.play.controls import Controls, can_review
from bot.views.reply import Choice, Rows, Style
from freecell.solver.difficulty import Level
from freecell.variants import MOST_CELLS, VARIANTS, AutoPlay, Variant


@dataclass(frozen=True, slots=True)
class NewGame:
    """What is chosen so far. Nothing is stored: each control carries all of it."""

    variant: Variant
    level: Level | None
    # Those that can be won with the variant's cells.
    levels: tuple[Level, ...]
    # Whether the player has an unfinished game of this variant, besides the one on the board.
    kept: bool

    def __str__(self) -> str:
        return f"{self.variant.key} {self.variant.cells} cells {self.level or 'any'}"


def more_rows(controls: Controls, *, in_server: bool) -> Rows:
    """Whatever posts to the channel or ends the game is in a menu, out of a double tap's reach."""
    board, button = controls.board, controls.button
    together = ("race", "challenge", "leaderboard") if in_server else ()
    elsewhere = [controls.choice(name) for name in ("daily", *together, "stats", "tutorial")]
    games = [button("choose", Style.GOOD)]
    if board.can_return:
        games = [button("return", Style.GOOD)]
        elsewhere.insert(0, controls.choice("choose"))
    elif board.can_resume:
        games.append(button("resume"))
    return [
        [controls.select("this_game", _this_game(controls, in_server=in_server))],
        [controls.select("elsewhere", elsewhere)],
        games,
        [button("settings", command="panel"), button("rules"), button("help")],
        controls.last_row(back=True),
    ]


def _this_game(controls: Controls, *, in_server: bool) -> list[Choice]:
    game = controls.board.game
    offered = {
        "check": game.playing and game.coached,
        "review": can_review(controls.board),
        "share": True,
        "replay": game.moves > 0 and not game.open,
        "thread": in_server,
        "restart": game.moves > 0,
        "resign": game.playing,
    }
    choices = [controls.choice(name) for name, possible in offered.items() if possible]
    if game.playing and not game.is_contest:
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
    counts = [variant.cells] if variant.deals_to_cells else range(MOST_CELLS, -1, -1)
    cells = [
        choice(words.count("cell", count), replace(chosen, variant=variant.with_cells(count)))
        for count in counts
    ]
    levels = [
        choice(words(f"menu.level_{level or 'any'}"), replace(chosen, level=level))
        for level in (None, *chosen.levels)
    ]
    actions = [
        controls.button("deal", Style.GOOD, command=f"new {chosen}"),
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
