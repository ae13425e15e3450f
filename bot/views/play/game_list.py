"""The list of a player's games."""

from bot.service.saves import Page
from bot.service.visibility import CONTESTS
from bot.views.descriptions import title
from bot.views.reply import Button, Choice, Control, Reply, Select, Style, Tap
from bot.views.viewer import Viewer
from bot.views.words import Words, relative_time
from data.records import Listed, Status


def show_games(viewer: Viewer, page: Page) -> Reply:
    words, owner = viewer.words, viewer.caller.id
    why_empty = "games.none" if page.number == 1 else "games.past_end"
    lines = [words("games.heading" if page.games else why_empty)]
    for each in page.games:
        key = "games.current" if each.id == page.current else "games.line"
        facts = {"title": title(words, each.origin), "state": state_in_words(words, each)}
        lines.append(words(key, id=str(each.id), when=relative_time(each.played_at), **facts))
    if page.games:
        more = page.has_more and viewer.caller.in_terminal
        how = words("games.how", id=str(page.games[-1].id))
        lines.append(
            f"{how} {words('games.next_page', page=str(page.number + 1))}" if more else how
        )

    def turn(label: str, to: int, *, enabled: bool) -> Button:
        return Button(words(label), Tap(f"games {to}", owner, edits=True), enabled=enabled)

    choices = [
        Choice(
            f"{each.id} · {title(words, each.origin)}",
            f"resume {each.id}",
            state_in_words(words, each),
        )
        for each in page.games
    ]
    rows: list[list[Control]] = []
    if choices:
        rows.append([Select(words("games.open"), Tap("", owner), choices)])
    elif page.number == 1:
        rows.append([Button(words("button.new"), Tap("new"), Style.GOOD)])
    if choices and (page.has_more or page.number > 1):
        earlier = turn("button.back", page.number - 1, enabled=page.number > 1)
        rows.append([earlier, turn("button.next", page.number + 1, enabled=page.has_more)])
    reply = Reply("\n".join(lines), words, buttons=rows, confidential=page.secret, screen=page)
    reply.reopen, reply.facts["games"] = f"games {page.number}", list(map(_as_json, page.games))
    return reply


def state_in_words(words: Words, game: Listed) -> str:
    # A contest's number is given only once it has closed.
    closed = game.origin.kind in CONTESTS and game.origin.deal is not None
    state = "closed" if closed and game.status is Status.PLAYING else game.status
    if game.undone_win:
        return words("games.undone_win", won=game.undone_win, moves=game.moves)
    return words(f"games.{state}", moves=game.moves)


def _as_json(game: Listed) -> dict[str, object]:
    return {
        "id": game.id,
        "variant": game.origin.variant.key,
        "deal": game.origin.deal,
        "kind": str(game.origin.kind),
        "status": game.status.value,
        "moves": game.moves,
    }
