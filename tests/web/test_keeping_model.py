"""Two browsers and chat play on one player at random, while everything fails that can.

A ledger notes what each front showed. In the end the saves must hold just that, and the stats must
be those of a second database, in which the same play is typed in the order in which it was made.
"""

import random
import shutil
from collections import Counter, defaultdict
from contextlib import closing
from itertools import count, cycle
from pathlib import Path

import pytest

from bot.app import Application
from bot.service import dealing
from bot.service.contests import races
from bot.service.resources import Resources
from bot.service.session import Action, Session
from bot.service.stats import stats_of
from data import codec, receipts
from data.engines import open_database, sqlite_file
from data.errors import UnavailableError
from freecell.game import play
from freecell.notation import format_move
from freecell.rules import legal_moves
from tests.app.conftest import Seat
from tests.databases import rows
from tests.web.driving import position_in, winning_moves, word_of
from tests.web.node_browser import Browser

pytestmark = pytest.mark.asyncio(loop_scope="session")

STEPS = 220
FAULTS = {"cut", "lost reply", "crash", "kill", "forgetting", "full", "midnight", "race"}


def shown_by(browser):
    """An attempt is known by its cards, since no two are dealt alike."""
    game = browser.game
    cards = codec.encode_position(position_in(game["opening"], game["variant"]))
    return cards, tuple(map(word_of, game["steps"])), game["moves"]


class Ledger:
    def __init__(self, clock):
        self.clock = clock
        # Each is a time, an attempt, what was done, and the command or line that says more.
        self.events = []
        # By attempt: how often each line was made, those played over since, and the undos.
        self.made, self.played_over = defaultdict(Counter), defaultdict(set)
        self.undos, self.chosen_at = Counter(), {}

    def note(self, cards, what, detail=None):
        self.events.append((self.clock.now, cards, what, detail))

    def begun(self, cards, command):
        """A browser that has forgotten a deal may begin it again, which is the same attempt."""
        self.made[cards][()] = self.made[cards][()] or 1
        self.note(cards, "deal", command)

    def moved(self, before, after, *, won):
        (cards, steps, moves), (_, line, _) = before, after
        self.made[cards][line] += 1
        self.played_over[cards] |= {steps[:n] for n in range(moves + 1, len(steps) + 1)}
        self.note(cards, "win" if won else "move", line)

    def went(self, before, after):
        self.undos[before[0]] += max(before[2] - after[2], 0)
        self.note(before[0], "visit")

    def restarted(self, before):
        self.made[before[0]][()] += 1
        self.undos[before[0]] += before[2]
        self.note(before[0], "visit")


def stored_games(saves):
    """Each game's id, with its attempt's cards, its line and its moves made."""
    steps = defaultdict(list)
    mine = "SELECT game, step, moves FROM steps JOIN games g ON g.id = game WHERE player = 1"
    moves = {}
    for game, step, moves[game] in rows(saves, f"{mine} ORDER BY game, number"):
        steps[game].append(step)
    return {
        game: (first.rpartition(";")[2], tuple(map(codec.step_word, rest)), moves[game])
        for game, (first, *rest) in steps.items()
    }


class World:
    def __init__(self, host, browsers, clock, saves, seed, monkeypatch):
        self.host, self.browsers, self.clock, self.saves = host, browsers, clock, saves
        self.chance, self.ledger, self.patch = random.Random(seed), Ledger(clock), monkeypatch
        self.ann, self.bob = host.seat("ann"), host.seat("bob")
        self.used, self.numbers = Counter(), count(1)
        # When chat last chose or played a game, what it last showed and when, and whether moves
        # from before that showing have changed those cards since.
        self.chat_acted_at, self.chat_showed, self.chat_showed_at, self.outdated = 0, None, 0, False
        faults = [self.crash, self.kill] * 3 + [self.fill, self.midnight, self.race, self.restore]
        self.faults = cycle(self.chance.sample(faults, len(faults)))
        self.full = dict.fromkeys(browsers, False)

    def tick(self):
        self.clock.advance(seconds=self.chance.uniform(1, 4))

    def current(self):
        ((game,),) = rows(self.saves, "SELECT current_game FROM players WHERE id = 1")
        return stored_games(self.saves)[game]

    def some_moves(self, position, mode):
        """A whole win, or a few moves of one, or one at random."""
        line, roll = winning_moves(position, mode), self.chance.random()
        if line and roll < 0.7:
            return line if roll < 0.3 else line[: self.chance.randint(1, 3)]
        options = legal_moves(position)
        return [self.chance.choice(options)] if options else []

    async def say(self, text, *, acts=True):
        self.tick()
        reply = await self.host.app.command(self.ann.caller, text)
        assert reply.ok or reply.code == "stale", reply.text
        self.chat_showed, self.chat_showed_at, self.outdated = (
            self.current()[0],
            self.clock.now,
            False,
        )
        if reply.ok and acts:
            self.chat_acted_at = self.clock.now
        return reply

    async def open_in_chat(self, command):
        await self.say(command)
        cards = self.current()[0]
        if cards in self.ledger.made:
            self.ledger.note(cards, "visit")
        else:
            self.ledger.begun(cards, command)

    async def new_in_chat(self):
        cells = self.chance.choice([4, 4, 3])
        await self.open_in_chat(f"new halfcell {next(self.numbers)} {cells} cells")

    async def type_move(self, text, *, is_move):
        """Returns whether it was made."""
        before, may = self.current(), self.chat_showed == self.current()[0] and not self.outdated
        reply = await self.say(text)
        if not reply.ok:
            self.used["chat told"] += 1
            return False
        assert may, "a typed move landed on cards that chat had not shown"
        if is_move:
            self.ledger.moved(before, self.current(), won=reply.game.position.won)
        elif text == "undo":
            self.ledger.went(before, self.current())
        elif text == "restart":
            self.ledger.restarted(before)
        else:
            self.ledger.note(before[0], "resign")
        return True

    async def chat(self):
        game, roll = await self.ann.stored(), self.chance.random()
        if roll < 0.1:
            await self.say("board", acts=False)
        elif roll < 0.2:
            await self.open_in_chat(f"resume {self.chance.choice(list(stored_games(self.saves)))}")
        elif roll < 0.27:
            await self.open_in_chat("daily halfcell")
        elif roll < 0.4 or game.status != "playing":
            await self.new_in_chat()
        elif roll < 0.55 and game.moves:
            text = self.chance.choice(["undo", "undo", "restart", "resign"])
            if not (text == "resign" and game.origin.race):
                await self.type_move(text, is_move=False)
        else:
            position = game.position
            for move in self.some_moves(position, game.autoplay):
                if not await self.type_move(format_move(position, move), is_move=True):
                    break
                position = play(position, move, game.autoplay).position

    def make_moves(self, browser, moves):
        for move in moves:
            self.tick()
            before = shown_by(browser)
            browser.move(move)
            self.ledger.moved(before, shown_by(browser), won=browser.position.won)

    def at_the_table(self, browser):
        if not (browser.socket or browser.durable):
            return
        game, before, roll = browser.game, shown_by(browser), self.chance.random()
        self.tick()
        if roll < 0.2 or game.get("resigned") or (browser.position.won and roll < 0.8):
            if not browser.call("deal"):
                return
            cards, cells = shown_by(browser)[0], len(browser.game["opening"]["cells"])
            self.ledger.begun(cards, f"new halfcell {browser.game['deal']} {cells} cells")
        elif roll < 0.26 and game["moves"]:
            browser.call("restart")
            self.ledger.restarted(before)
        elif roll < 0.33 and browser.previous:
            browser.call("goBack")
            self.ledger.note(shown_by(browser)[0], "visit")
        elif roll < 0.5 or browser.position.won:
            back, ahead = game["moves"], len(game["steps"]) - game["moves"]
            if steps := self.chance.randint(-min(back, 3), ahead):
                browser.go(steps)
                self.ledger.went(before, shown_by(browser))
            return
        else:
            self.make_moves(browser, self.some_moves(browser.position, game["autoplay"]))
            return
        self.ledger.chosen_at[shown_by(browser)[0]] = self.clock.now

    async def send(self, browser):
        before = self.current()
        message = await browser.send()
        now = self.current()
        if now[0] != before[0]:
            self.used["took over"] += 1
            assert self.ledger.chosen_at[now[0]] > self.chat_acted_at, "late work took over"
        elif now != before:
            moving = [each for each in message["actions"] if each["kind"] in {"move", "go"}]
            self.outdated |= (
                bool(moving) and self.clock.now - moving[-1]["age"] < self.chat_showed_at
            )

    async def drain(self, browser):
        await browser.connect()
        browser.receive()
        while browser.has_message:
            await self.send(browser)
            assert browser.in_flight[-1]["type"] == "saved", browser.in_flight[-1]
            browser.receive()
        await browser.listen()
        assert shown_by(browser) == self.current()

    async def network(self, browser):
        roll = self.chance.random()
        if roll < 0.4:
            await self.drain(browser)
            if len(browser.call("dealsLike", browser.game["nextDeal"])) < 2:
                await browser.stock()
        elif roll < 0.7 or not browser.has_message:
            self.used["cut"] += 1
            await browser.cut()
        else:
            await browser.connect()
            browser.receive()
            if browser.has_message:
                await self.send(browser)
                # The player goes on while the answer is in flight.
                self.at_the_table(browser)
                if roll < 0.85:
                    self.used["lost reply"] += 1
                    await browser.cut()

    async def crash(self, browser):
        """The server dies between two commits of one message."""
        await browser.connect()
        browser.receive()
        self.at_the_table(browser)
        if not browser.has_message:
            return
        left, store = iter(range(self.chance.randint(0, 3))), receipts.store

        async def failing(*arguments):
            if next(left, None) is None:
                self.used["crash"] += 1
                raise UnavailableError("killed")
            await store(*arguments)

        with self.patch.context() as patch:
            patch.setattr(receipts, "store", failing)
            before, message = self.current(), await browser.send()
        if before != self.current() and before[0] == self.current()[0]:
            self.outdated |= self.clock.now - message["actions"][-1]["age"] < self.chat_showed_at
        await self.restart_server()

    async def restart_server(self, meanwhile=lambda: None):
        for browser in self.browsers:
            await browser.cut()
        await self.host.restart(meanwhile)
        self.ann.app = self.bob.app = self.host.app

    async def kill(self, browser):
        """Only what the server has confirmed may be missing from the disk."""
        forgets = self.full[browser] or not browser.durable or self.chance.random() < 0.5
        if forgets:
            await self.drain(browser)
        self.used["forgetting" if forgets else "kill"] += 1
        await browser.kill(forgetting=60 * forgets)
        if browser.game is None:
            await self.drain(browser)

    async def fill(self, browser):
        self.full[browser] = not self.full[browser]
        self.used["full"] += 1
        browser.call("fill", self.full[browser])

    async def midnight(self, _):
        self.used["midnight"] += 1
        self.clock.advance(seconds=86400 - self.clock.now % 86400 + 1)

    async def race(self, _):
        self.tick()
        if rows(self.saves, "SELECT 1 FROM attempts WHERE race > 0"):
            return
        self.used["race"] += 1
        await start_race(self.ann, self.bob)
        self.chat_acted_at = self.clock.now
        self.ledger.begun(self.current()[0], "race")

    async def restore(self, browser):
        """All that the backup lacks is one game's moves, which a browser plays on from."""
        if not isinstance(self.saves, Path):
            return
        if self.full[browser]:
            await self.fill(browser)
        await self.drain(browser)
        backup = self.saves.with_name(f"backup {next(self.numbers)}")
        sqlite_file.backup(self.saves, backup)
        game, roll = browser.game, self.chance.random()
        as_backed_up = self.chat_acted_at, self.chat_showed, self.chat_showed_at, self.outdated
        if roll < 0.6 or game.get("resigned") or game["moves"] < len(game["steps"]):
            await self.new_in_chat()
            await browser.listen()
        line = winning_moves(browser.position, browser.game["autoplay"])
        if len(line) < 3:
            return
        self.make_moves(browser, line[:2])
        await self.drain(browser)
        await browser.cut()
        self.make_moves(browser, line[2 : self.chance.choice([3, None])])
        self.used["restore"] += 1

        def put_back():
            for each in self.saves.parent.glob(f"{self.saves.name}*"):
                each.unlink()
            shutil.copy(backup, self.saves)

        self.ledger.chosen_at[shown_by(browser)[0]] = self.clock.now
        await self.restart_server(put_back)
        self.chat_acted_at, self.chat_showed, self.chat_showed_at, self.outdated = as_backed_up

    async def step(self):
        browser, roll = self.chance.choice(self.browsers), self.chance.random()
        if roll < 0.4:
            self.at_the_table(browser)
        elif roll < 0.6:
            await self.chat()
        elif roll < 0.82:
            await self.network(browser)
        else:
            await next(self.faults)(browser)

    def check_lines(self):
        ledger, held = self.ledger, defaultdict(Counter)
        for cards, line, _ in stored_games(self.saves).values():
            held[cards][line] += 1
        undos = "SELECT undos FROM attempts WHERE player = 1"
        assert sorted(n for (n,) in rows(self.saves, undos)) == sorted(
            ledger.undos[cards] for cards in ledger.made
        )
        assert held.keys() == ledger.made.keys()
        for cards, made in ledger.made.items():
            assert held[cards] <= made, "a line is stored that nobody made, or twice"
            for line in made.keys() - ledger.played_over[cards]:
                assert any(each[: len(line)] == line for each in held[cards]), "a line is lost"
        self.used["kept apart"] = sum(len(lines) > 1 for lines in held.values())


async def start_race(ann, bob):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dealing, "random_numbers", lambda last: count(5_000_000))
        for seat, text in ((bob, "race halfcell"), (ann, "race join"), (bob, "race start")):
            await seat.say(text)


async def play_online(ledger, ann, bob):
    """Of each attempt's moves, stats take in only the first and those of its wins."""
    games = {}
    for when, cards, what, detail in ledger.events:
        ledger.clock.now = when
        if detail == "race":
            await start_race(ann, bob)
            game = (await ann.say("board")).game
        else:
            game = (await ann.say(detail if cards not in games else f"resume {games[cards]}")).game
        if what == "resign" and game.playing:
            await ann.say("resign")
        elif (
            what == "win"
            or (what == "move" and not game.started)
            or not (game.playing or game.result)
        ):
            game = (await ann.say("restart")).game
            position, typed = game.position, []
            for word in detail[: None if what == "win" else 1] if what in {"win", "move"} else ():
                move = codec.moves_in_word(word)[0]
                typed.append(format_move(position, move))
                position = play(position, move, game.autoplay).position
            if typed:
                await ann.say(", ".join(typed))
        games[cards] = game.id


async def records(seat):
    action = Action(lambda player: stats_of(player, player.id))
    stats = (await Session(seat.app.resources, seat.caller).run(action)).value
    return {
        rules.cells: (
            *(record.played, record.won, record.streak, record.best_streak),
            record.fewest_moves and record.fewest_moves.moves,
        )
        for rules, record in stats.records.items()
    }


@pytest.mark.parametrize(
    ("seed", "engine"), [(1, "sqlite"), (6, "sqlite"), (5, "sqlite"), (3, "postgresql")]
)
async def test_every_line_is_kept_once(host, sockets, clock, saves, tmp_path, monkeypatch, seed):
    # A move counts in a race when it arrives, so late ones would otherwise change when it closes.
    for name in ("IDLE_SECONDS", "STRAGGLER_SECONDS"):
        monkeypatch.setattr(races, name, races.LONGEST_SECONDS)
    with (
        Browser("phone", host, sockets, clock, skew=-5000) as phone,
        Browser("desk", host, sockets, clock, skew=90_000) as desk,
    ):
        world = World(host, [phone, desk], clock, saves, seed, monkeypatch)
        await world.new_in_chat()
        for browser in world.browsers:
            await browser.sign_in(world.ann)
            await browser.stock()
        for _ in range(STEPS):
            await world.step()
        for browser in world.browsers:
            await world.drain(browser)
    world.check_lines()
    end, found = clock.now, await records(world.ann)
    async with open_database(tmp_path / "online.db") as database:
        with closing(Resources(database, clock)) as resources:
            ann, bob = (
                Seat(Application(resources), each.caller) for each in (world.ann, world.bob)
            )
            await play_online(world.ledger, ann, bob)
            clock.now = end
            assert found == await records(ann)
    expected = FAULTS | {"chat told", "took over", "kept apart"}
    assert {name for name, times in world.used.items() if times} >= expected
    assert world.used["restore"] or not isinstance(saves, Path)
