"""What a server sees of the daily. Nothing here shows a card until that daily has closed."""

from collections.abc import Callable, Mapping
from functools import partial

from bot.service.daily.dailies import WinnersGame
from bot.service.daily.posts import MorningPost, Results
from bot.service.daily.standings import Leaderboard, Standing
from bot.service.days import day_after
from bot.views import descriptions
from bot.views.daily.dailies import closing_time, remind_button
from bot.views.daily.leaderboards import medal_line
from bot.views.descriptions import gap_to_par
from bot.views.play.sharing import replay_drawing, replay_picture, table_button
from bot.views.reply import Button, Picture, Reply, Style, Tap
from bot.views.viewer import Viewer
from bot.views.words import Words, escape
from freecell.variants import Variant
from render import Champion, Winner, draw_podium, drawable_name

_FEATURED_NAMES = 10
_OTHER_NAMES = 3
# Under Discord's 2,000 characters, with room for the lines that say what was left out.
_RESULTS_LENGTH = 1800


def show_morning_post(
    words: Words, post: MorningPost, usernames: Mapping[int, str | None]
) -> Reply:
    """It shows no board, since a player's clock starts when the cards are first seen.

    The picture has a player's username where its font cannot draw their name.
    """
    board, before = post.yesterday, day_after(post.day, -1)
    variant, helped = board.variant, [each for each in board.standings if each.helped]
    lines = [
        words("post.heading", game=variant, day=post.day),
        words("post.open", closing=closing_time(post.day, "f")),
        "",
        words("post.ruled_out") if post.ruled_out else _turnout(words, board),
        *(medal_line(words, each) for each in post.podium or helped[:_OTHER_NAMES]),
    ]
    if post.champions:
        names = [escape(each.name) for each in post.champions]
        key = "post.champion" if len(names) == 1 else "post.champions"
        lines.append(words(key, names=names, points=post.champions[0].points))
    if post.streak:
        lines.append(words("post.streak", days=post.streak))
    rows = [[_play_button(words, variant)], _standings_row(words, variant, before)]
    if post.can_watch:
        rows.insert(1, [Button(words("button.watch"), Tap(f"watch {variant.key} {before}"))])
    if post.has_activity:
        rows.insert(1, [Button(words("button.play_at_table"), Tap(f"launch daily {variant.key}"))])
    alt = words("post.alt", game=variant, day=before)
    picture = Picture("podium.png", _podium(words, post, usernames), alt, str)
    return Reply("\n".join(lines), words, picture=picture, buttons=rows, for_others=True)


def _turnout(words: Words, board: Leaderboard) -> str:
    if not board.played:
        return words("post.nobody_played")
    key = "post.turnout" if board.won else "post.nobody_won"
    return words(key, played=board.played, won=board.won)


def _podium(
    words: Words, post: MorningPost, usernames: Mapping[int, str | None]
) -> Callable[[], bytes]:
    def name(standing: Standing) -> str:
        username = usernames.get(standing.player) or post.usernames.get(standing.player)
        return drawable_name(standing.name, username or words("word.someone"))

    board = post.yesterday
    winners = [
        Winner(
            name(each), each.rank or 0, words.count("move", each.moves), _against_par(words, each)
        )
        for each in post.podium
    ]
    counts = {"played": board.played, "won": board.won} if board.played else {}
    champions = " & ".join(map(name, post.champions))
    return partial(
        draw_podium,
        title=words("post.title", game=board.variant),
        detail=day_after(post.day, -1),
        winners=winners,
        facts=[(words(f"figure.{key}"), str(count)) for key, count in counts.items()],
        streak=words("post.streak_short", days=post.streak) if post.streak else "",
        champion=Champion(champions, words("post.champion_short")) if champions else None,
        empty=words(_why_no_podium(board)),
    )


def _why_no_podium(board: Leaderboard) -> str:
    if not board.won:
        return "post.empty"
    all_helped = board.won == sum(each.helped for each in board.standings)
    return "post.only_helped" if all_helped else "post.unlisted"


def _against_par(words: Words, standing: Standing) -> str:
    return gap_to_par(words, standing.moves - (standing.par or standing.moves))


def show_results(words: Words, results: Results) -> Reply:
    featured = results.boards[0]
    text = words("post.results", day=results.day)
    for board in results.boards:
        if board.won:
            most = _FEATURED_NAMES if board is featured else _OTHER_NAMES
            text += _section(words, board, most, _RESULTS_LENGTH - len(text))
    text += f"\n\n{words('post.streak', days=results.streak)}"
    rows = [
        [_play_button(words, featured.variant)],
        _standings_row(words, featured.variant, results.day),
    ]
    return Reply(text, words, buttons=rows)


def _section(words: Words, board: Leaderboard, most: int, room: int) -> str:
    """One game's wins, as many as fit."""
    text = "\n\n" + words("post.game", game=board.variant, played=board.played, won=board.won)
    if len(text) > room:
        return ""
    for count, each in enumerate(board.standings):
        line = "\n" + medal_line(words, each)
        if count == most or len(text + line) > room:
            return f"{text}\n{words('post.more', count=len(board.standings) - count)}"
        text += line
    return text


def _play_button(words: Words, variant: Variant) -> Button:
    return Button(words("button.play_daily"), Tap(f"daily {variant.key}"), Style.GOOD)


def _standings_row(words: Words, variant: Variant, day: str) -> list[Button]:
    standings = Button(words("button.leaderboard"), Tap(f"leaderboard {variant.key} {day}"))
    return [standings, remind_button(words)]


def winners_replay(viewer: Viewer, won: WinnersGame) -> Callable[[], bytes]:
    words, par = viewer.words, won.standing.par
    banner = [words("picture.solved"), descriptions.against_par(words, won.game.moves, par)]
    return replay_drawing(viewer, won.game, won.origin, par, banner)


def winner_in_words(words: Words, won: WinnersGame) -> str:
    standing, title = won.standing, descriptions.title(words, won.origin)
    score = descriptions.against_par(words, standing.moves, standing.par)
    return words("post.watching", name=escape(standing.name), title=title, score=score)


def watch_command(won: WinnersGame) -> str:
    return f"watch {won.origin.variant.key} {won.origin.day}"


def show_winners_game(
    viewer: Viewer, won: WinnersGame, animation: bytes, *, has_table: bool
) -> Reply:
    words, origin = viewer.words, won.origin
    row = [Button(words("button.play_deal"), Tap(f"daily {origin.variant.key} {origin.day}"))]
    row += [table_button(viewer, watch_command(won))] if has_table else []
    score = descriptions.against_par(words, won.standing.moves, won.standing.par)
    picture = replay_picture(words, f"{descriptions.title(words, origin)}. {score}", animation)
    return Reply(winner_in_words(words, won), words, picture=picture, buttons=[row])
