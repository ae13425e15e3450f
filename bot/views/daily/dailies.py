"""A player's own daily: their result, and their reminder."""

from bot.service.daily.dailies import DailyResult, DailyRivals
from bot.service.daily.reminders import Reminder
from bot.service.days import end_of
from bot.service.errors import Name
from bot.service.visibility import VisibleGame
from bot.views.reply import Button, Reply, Style, Tap
from bot.views.viewer import words_of
from bot.views.words import Words, relative_time
from freecell.variants import Variant
from render import Highlight, HighlightKind

# By the number of free cells.
_SQUARES = "🟥🟧🟨🟩🟩"


def result_lines(words: Words, variant: Variant, daily: DailyResult) -> list[str]:
    """The first win's rank and streak, and a line to paste that gives no move away."""
    if not daily.in_time:
        return [words("daily.late")]
    result, rank = daily.result, daily.rank
    standing = [words("daily.streak", days=daily.streak)] if daily.streak else []
    if rank:
        key = "daily.rank" if rank.in_server else "daily.rank_of_all"
        said = words(key, place=rank.place, among=rank.among)
        standing.insert(0, f"{said}, {words('daily.helped')}" if result.helped else said)
    line = words("daily.result", line=line_to_paste(words, variant, daily))
    passed = words("daily.passed", name=Name(rank.passed)) if rank and rank.passed else ""
    return [" · ".join(standing), passed, line, squares(words, daily) if words.spoken else ""]


def line_to_paste(words: Words, variant: Variant, daily: DailyResult) -> str:
    result = daily.result
    parts = [
        words("daily.name", game=variant, day=daily.day),
        "" if words.spoken else squares(words, daily),
        words("daily.score", moves=result.moves, par=result.par),
        "💡" if result.helped else "",
        f"🔥{daily.streak}" if daily.streak > 1 else "",
    ]
    return " ".join(filter(None, parts))


def squares(words: Words, daily: DailyResult) -> str:
    """How many cells were empty as the game went on, which gives no card away."""
    if words.spoken and daily.shape:
        return words("daily.shape", counts=daily.shape)
    return "".join(_SQUARES[free] for free in daily.shape)


def under_board(words: Words, game: VisibleGame, rivals: DailyRivals) -> str:
    """For a daily that this game has not won."""
    if not game.open:
        return words("daily.closed")
    said = words("daily.deadline", closing=relative_time(game.origin.closes_at or 0))
    if rivals.won:
        key = "daily.rivals" if rivals.fewest_moves else "daily.rivals_unranked"
        said += f" {words(key, wins=rivals.won, moves=rivals.fewest_moves or 0)}"
    return said


def highlights(words: Words, daily: DailyResult) -> list[Highlight]:
    """For the picture of the win."""
    found, rank = [], daily.rank
    if rank and not daily.result.helped:
        said = words("daily.rank_short", place=rank.place, among=rank.among)
        found.append(Highlight(HighlightKind.DAILY, said, rank.place))
    if daily.streak > 1:
        found.append(Highlight(HighlightKind.STREAK, words("daily.streak", days=daily.streak)))
    return found


def closing_time(day: str, style: str) -> str:
    """Discord shows it in each reader's own time zone: `f` with the date, `R` as time left."""
    return f"<t:{end_of(day):.0f}:{style}>"


def show_reminder_setting(words: Words, player: int, hours: int | None) -> Reply:
    if hours is None:
        button = Button(words("button.remind"), Tap("reminder on", player, edits=True))
        return Reply(words("reminder.off"), words, buttons=[[button]])
    return Reply(words("reminder.on", hours=hours), words, buttons=[[_stop_button(words, player)]])


def show_reminder(reminder: Reminder) -> Reply:
    words = words_of(reminder.preferences)
    text = words("reminder.due", days=reminder.streak, closing=closing_time(reminder.day, "R"))
    play = Button(words("button.play_daily"), Tap("daily"), Style.GOOD)
    return Reply(text, words, buttons=[[play], [_stop_button(words, reminder.player)]])


def _stop_button(words: Words, player: int) -> Button:
    return Button(words("button.stop_reminding"), Tap("reminder off", player, edits=True))
