"""A server's standings in the dailies."""

from bot.service.leaderboards import Standing
from bot.views.reply import Button, Reply, Rows, Style, rows_of
from bot.views.taps import Tap
from bot.views.words import Words, duration, escape
from freecell.variants import VARIANTS, Variant

PAGE_SIZE = 10


def show_leaderboard(
    words: Words, standings: list[Standing], game: Variant | None, period: str, day: str, page: int
) -> Reply:
    pages = max(1, -(-len(standings) // PAGE_SIZE))
    page = min(max(page, 1), pages)
    shown = standings[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    games = game or words("leaderboard.every_game")
    lines = [words(f"leaderboard.{period}", game=games, day=day)]
    lines += [_line(words, period, standing) for standing in shown if not standing.helped]
    if helped := [_line(words, period, standing) for standing in shown if standing.helped]:
        lines += [words("leaderboard.helped"), *helped]
    if not standings:
        lines.append(words("leaderboard.empty"))
    if pages > 1:
        lines.append(words("leaderboard.page", page=page, pages=pages))
    return Reply("\n".join(lines), words, buttons=_buttons(words, game, period, page, pages))


def _line(words: Words, period: str, standing: Standing) -> str:
    return words(
        f"leaderboard.{period}_line",
        rank=standing.rank,
        name=escape(standing.name),
        moves=standing.moves,
        undos=standing.undos,
        time=duration(standing.seconds),
        wins=standing.wins,
    )


def _buttons(words: Words, game: Variant | None, period: str, page: int, pages: int) -> Rows:
    def button(label: str, arguments: str, *, chosen: bool = False, enabled: bool = True) -> Button:
        style = Style.PRIMARY if chosen else Style.PLAIN
        return Button(label, Tap(f"leaderboard {arguments}", edits=True), style, enabled)

    here = f"{game.key if game else ''} {period}"
    choices = [
        button(variant.name, f"{key} today", chosen=period == "today" and variant == game)
        for key, variant in VARIANTS.items()
    ]
    choices.append(button(words("button.all_time"), "all", chosen=period == "all"))
    rows = rows_of(choices, 3)
    if pages > 1:
        back = button(words("button.back"), f"{here} {page - 1}", enabled=page > 1)
        rows.append(
            [back, button(words("button.next"), f"{here} {page + 1}", enabled=page < pages)]
        )
    return rows
