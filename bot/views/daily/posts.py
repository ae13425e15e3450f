"""A server's morning post. It shows no card of a daily until that has closed."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from bot.service.daily.posts import MorningPost
from bot.service.daily.standings import Leaderboard, Standing
from bot.service.daily.stories import Opening, Story, Trap
from bot.service.days import day_after
from bot.service.puzzles.daily import PuzzlePost
from bot.views import descriptions
from bot.views.daily.dailies import closing_time
from bot.views.daily.leaderboards import medal, medal_line
from bot.views.descriptions import gap_to_par, move_in_words
from bot.views.reply import Button, Choice, Control, Picture, Reply, Select, Style, Tap
from bot.views.words import Words, duration, escape
from freecell.moves import Area
from freecell.solver.difficulty import Rating
from render import Champion, Labels, Look, Winner, draw_board, draw_podium, drawable_name

_FEATURED_NAMES = 5
_OTHER_GAMES = 3
_NAME_LENGTH = 16


def show_morning_post(
    words: Words,
    post: MorningPost,
    story: Story,
    puzzle: PuzzlePost | None,
    usernames: Mapping[int, str | None],
) -> Reply:
    """Its picture is the puzzle's cards, or without a puzzle the podium."""
    variant, before, role = post.yesterday.variant, day_after(post.day, -1), post.server.ping_role
    parts = [
        [
            words("post.heading", game=variant, day=post.day),
            words("post.open", closing=closing_time(post.day, "R"))
            + (f" <@&{role}>" if role else ""),
            *_finishers(words, post.today),
        ],
        [*_yesterday(words, post), _fact(words, story), _honour(words, story)],
        [
            _final_table(words, "week", post.last_week),
            _final_table(words, "month", post.last_month),
        ],
        [_puzzle(words, puzzle)] if puzzle else [],
    ]
    text = "\n\n".join(filter(None, ("\n".join(filter(None, lines)) for lines in parts)))
    if puzzle:
        picture = _puzzle_picture(words, puzzle, post.day)
    else:
        alt = words("post.alt", game=variant, day=before)
        picture = Picture("podium.png", _podium(words, post, usernames), alt, str)
    controls = _controls(words, post, puzzle)
    return Reply(text, words, picture=picture, buttons=controls, for_others=True, pinged_role=role)


def _short(name: str) -> str:
    return escape(name[:_NAME_LENGTH])


def _listed(named: Sequence[str], count: int) -> str:
    return " · ".join([*named, *([f"+{count - len(named)}"] if count > len(named) else [])])


def _finishers(words: Words, boards: Sequence[Leaderboard]) -> list[str]:
    """Those of the featured game, and the leader of each other."""

    def named(each: Standing) -> str:
        return f"{'💡' if each.helped else medal(each)} {_short(each.name)} {each.moves}"

    featured, *others = boards
    wins = _listed([*map(named, featured.standings[:_FEATURED_NAMES])], featured.won)
    elsewhere = [
        f"{each.variant.name}: {_listed([*map(named, each.standings[:1])], each.won)}"
        for each in others
        if each.won
    ]
    return [words("post.finishers", wins=wins) if featured.won else "", *elsewhere[:_OTHER_GAMES]]


def _yesterday(words: Words, post: MorningPost) -> list[str]:
    board = post.yesterday
    key = "turnout" if board.won else "nobody_won" if board.played else "nobody_played"
    turnout = words(
        "post.ruled_out" if post.ruled_out else f"post.{key}", played=board.played, won=board.won
    )
    streak = f" {words('post.streak', days=post.streak)}" if post.streak else ""
    helped = [each for each in board.standings if each.helped]
    return [turnout + streak, *(medal_line(words, each) for each in post.podium or helped[:1])]


def _fact(words: Words, story: Story) -> str:
    match story.fact:
        case Trap(position, move, players):
            card, under = (
                position.cards_at(move.source)[-move.count],
                position.cards_at(move.target),
            )
            on_column = "card" if under else "empty"
            where = {Area.CELL: "cell", Area.FOUNDATION: "home"}.get(move.target.area, on_column)
            return words(f"story.trap_{where}", players=players, card=card, top=under[-1:])
        case Opening(position, move):
            return words("story.opening", move=move_in_words(words, position, move))
        case Rating(level=level, fewest_cells=cells) if level and cells is not None:
            return words(f"story.{level}", cells=cells)
    return ""


def _honour(words: Words, story: Story) -> str:
    if (honour := story.honour) is None:
        return ""
    name, time = _short(honour.standing.name), duration(honour.standing.seconds)
    return words(f"story.{honour.feat}", name=name, time=time, days=honour.days)


def _final_table(words: Words, period: str, table: Sequence[Standing]) -> str:
    lines = [
        f"{'👑' if each.rank == 1 else medal(each)} {_short(each.name)} {each.points}"
        for each in table
    ]
    return words(f"post.last_{period}", table=" · ".join(lines)) if table else ""


def _puzzle(words: Words, post: PuzzlePost) -> str:
    said = words("puzzle.post", par=len(post.puzzle.answer))
    names = [
        _short(name) + (f" ({words('puzzle.try', tries=tries)})" if tries > 1 else "")
        for name, tries in post.solvers
        if name
    ]
    solvers = _listed(names[:_FEATURED_NAMES], len(post.solvers))
    return f"{said}\n{words('puzzle.solvers', names=solvers)}" if post.solvers else said


def _puzzle_picture(words: Words, post: PuzzlePost, day: str) -> Picture:
    start, name = post.puzzle.start, words("puzzle.name", par=len(post.puzzle.answer))
    title = f"{start.variant.name} · {words('kind.daily_puzzle', day=day)}"
    labels, look = Labels(words("picture.home"), words("picture.next")), Look(mark_next=True)
    draw = partial(draw_board, start, title=title, detail=name, look=look, labels=labels)
    return descriptions.position_picture(words, f"{title}. {name}", start, draw)


def _controls(words: Words, post: MorningPost, puzzle: PuzzlePost | None) -> list[list[Control]]:
    game, day, before = post.yesterday.variant.key, post.day, day_after(post.day, -1)
    others = {
        "watch": post.can_watch and f"watch {game} {before}",
        "yesterdays_answer": puzzle
        and puzzle.yesterday
        and f"answer {puzzle.yesterday.key} {before}",
        "yesterdays_table": post.yesterday.won and f"leaderboard {game} {before}",
        "remind": "reminder on",
        "puzzle_at_table": puzzle and post.has_activity and f"launch puzzle {game} {day}",
    }
    more = [
        Choice(words(f"button.{name}"), does)
        for name, does in others.items()
        if isinstance(does, str)
    ]
    solve = [Button(words("button.solve"), Tap(f"solve {game} {day}"), Style.PRIMARY)]
    at_table: list[Control] = [Button(words("button.play_at_table"), Tap(f"launch daily {game}"))]
    standings = Button(words("button.leaderboard"), Tap(f"leaderboard {game} {day}"))
    return [
        [Button(words("button.play_daily"), Tap(f"daily {game}"), Style.GOOD)],
        *([at_table] if post.has_activity else []),
        [*(solve if puzzle else []), standings],
        [Select(words("menu.morning"), Tap(""), more)],
    ]


def _podium(
    words: Words, post: MorningPost, usernames: Mapping[int, str | None]
) -> Callable[[], bytes]:
    """It has a player's username where its font cannot draw their name."""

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
