"""A month of a server of 50, against standings that are worked out here from what was played."""

import random
import re
from collections import Counter, defaultdict
from datetime import date, timedelta
from fractions import Fraction

from tests.lines import winning_commands

FIRST = date(2027, 3, 1)
DAYS = 30
PLAYERS_A_DAY = 10
QUIET_DAY = 11
LEAVING_DAY = 16


def ranks(scores):
    """One more than the number who did better."""
    return {name: 1 + sum(other < own for other in scores.values()) for name, own in scores.items()}


class Expected:
    def __init__(self):
        self.started = defaultdict(set)
        self.wins = defaultdict(dict)
        self.helped = defaultdict(dict)
        self.par = {}

    def day(self, day, hidden):
        groups = (self.wins[day], self.helped[day])
        return [ranks({n: score for n, score in g.items() if n not in hidden}) for g in groups]

    def points(self, monday, hidden):
        total = Counter()
        for day in range(monday, monday + 7):
            for name in self.started[day] - hidden:
                if name in self.wins[day]:
                    total[name] += max(
                        30, int(Fraction(self.par[day], self.wins[day][name][0]) * 100)
                    )
                else:
                    total[name] += 20 if name in self.helped[day] else 5
        return total

    def streak(self, day):
        return self.streak(day - 1) + 1 if self.wins[day] or self.helped[day] else 0


async def listed(seat, arguments):
    """The rank and first figure of each name on all pages, without and with help."""
    groups, page = [{}, {}], 0
    while True:
        page += 1
        text = (await seat.say(f"leaderboard halfcell {arguments} {page}")).text
        for group, part in zip(groups, text.split("**With help**"), strict=False):
            for rank, name, figure in re.findall(r"`(\d+)\.` (\w+) · (\d+)", part):
                group[name] = (int(rank), int(figure))
        if not re.search(f"Page {page} of (?!{page}\\b)", text):
            return groups


async def play(host, player, day, chance, expected):
    seat, name = host.seat(player), player.user.name
    if any(name in names for names in expected.started.values()) and chance.random() < 0.2:
        seat = seat.elsewhere(server=None, channel=player.id)
    save = (await seat.say("daily halfcell")).game
    expected.started[day].add(name)
    expected.par[day] = save.par
    first, *rest = winning_commands(save.position, save.autoplay)
    way, seconds = chance.random(), chance.choice([60, 60, 120])
    host.clock.advance(seconds=seconds)
    if way < 0.15:
        await seat.say(first)
        return
    undos = 0
    if way < 0.25:
        await seat.say("check")
    elif way < 0.5:
        undos = 1
        await seat.say(first)
        await seat.say("undo")
    line = [first, *rest]
    if chance.random() < 0.6:
        wasted = ["m 1 c1", *["c1 c2", "c2 c1"] * chance.randint(0, 4)]
        after = (await seat.say(", ".join(wasted))).game
        line = winning_commands(after.position, after.autoplay)
        moves = len(wasted) + len(line)
    else:
        moves = len(line)
    await seat.say(", ".join(line))
    group = expected.helped if way < 0.25 else expected.wins
    group[day][name] = (moves, undos, seconds)


async def test_a_month_with_restarts_and_midnights(host, clock):
    chance, expected = random.Random(1), Expected()
    players = {f"p{n}": host.discord.add_player(f"p{n}") for n in range(50)}
    reader = host.discord.add_player("reader")
    shy, gone = {"p7", "p8"}, set()
    for name in shy:
        await host.seat(players[name]).say("settings leaderboard off")
    midnight = clock.now - 12 * 3600
    for day in range(DAYS + 1):
        clock.now = midnight + day * 86400
        await host.tick(upkeep=False)
        if day % 8 == 3:
            await host.restart()
            host.discord.expire_nonces()
            # Upkeep asks after every member, at Discord's real pace.
            await host.tick(upkeep=day == 3)
        assert len(host.posts) == day + 1
        post, (clean, _) = host.posts[-1].text, expected.day(day - 1, shy)
        podium = sorted((rank, int(name[1:])) for name, rank in clean.items() if rank <= 3)[:3]
        assert re.findall("\n([🥇🥈🥉]) p(\\d+)", post) == [
            ("🥇🥈🥉"[r - 1], str(n)) for r, n in podium
        ]
        if played := len(expected.started[day - 1]):
            won = len(expected.wins[day - 1]) + len(expected.helped[day - 1])
            assert f"{played} played, {won} won" in post
        streak = re.search(r"Server streak: (\d+)", post)
        assert (int(streak[1]) if streak else 0) == expected.streak(day - 1)
        assert ("👑" in post) == (day > 0 and day % 7 == 0)
        if "👑" in post:
            ((champion, points),) = expected.points(day - 7, shy | gone).most_common(1)
            assert f"Last week's points:** 👑 {champion} {points} " in post
        if day == LEAVING_DAY:
            # The first week's champion, whose place must pass to nobody.
            points = expected.points(0, shy)
            gone = {max(points, key=points.get)}
            for text in ("forget", "forget confirm"):
                await host.seat(players[min(gone)]).say(text)
        present = sorted(players.keys() - gone)
        if day not in {QUIET_DAY, DAYS}:
            clock.advance(minutes=chance.choice([0, 600, 1410]))
            for name in chance.sample(present, PLAYERS_A_DAY):
                await play(host, players[name], day, chance, expected)
            await host.tick(upkeep=False)
            won = len(expected.wins[day]) + len(expected.helped[day])
            finishers = re.search(r"So far:\*\* (.*)", host.posts[-1].text)[1].split(" · ")
            assert sum(int(each) if each[0] == "+" else 1 for each in finishers) == won
    assert len(host.channel.bot_messages) == DAYS + 1
    assert len(set().union(*expected.started.values())) == 50

    seat = host.seat(reader)
    for day in range(DAYS):
        shown = await listed(seat, FIRST + timedelta(day))
        for group, ranked, scores in zip(
            shown, expected.day(day, shy), (expected.wins, expected.helped), strict=True
        ):
            assert group == {n: (r, scores[day][n][0]) for n, r in ranked.items() if n not in gone}
    for monday in range(0, DAYS, 7):
        points = expected.points(monday, shy | gone if monday + 7 > LEAVING_DAY else shy)
        ranked = ranks({name: -each for name, each in points.items()})
        shown, _ = await listed(seat, f"week {FIRST + timedelta(monday)}")
        assert shown == {n: (ranked[n], points[n]) for n in points.keys() - gone}
    points = sum((expected.points(monday, shy | gone) for monday in range(0, DAYS, 7)), Counter())
    ranked = ranks({name: -each for name, each in points.items()})
    assert (await listed(seat, "month"))[0] == {n: (ranked[n], points[n]) for n in points}
    for group, scores in zip(
        await listed(seat, "all"), (expected.wins, expected.helped), strict=True
    ):
        wins = Counter(name for each in scores.values() for name in each if name not in shy | gone)
        ranked = ranks({name: -each for name, each in wins.items()})
        assert group == {name: (ranked[name], wins[name]) for name in wins}
