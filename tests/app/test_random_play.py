"""Three players use every command and control at random, across midnights.

After each reply the table checks what must hold between features: no game is out of reach, what is
offered or advised works, figures agree, and nothing of an open contest is public. A new command
must be added to TYPED, or the test fails.
"""

import asyncio
import json
import random
import re
from collections import Counter, defaultdict
from dataclasses import fields, is_dataclass, replace
from functools import partial
from itertools import count
from types import SimpleNamespace

import pytest

from bot.chat.incoming.boxes import opens_box
from bot.commands import listening
from bot.commands.parser import Call
from bot.service import dealing
from bot.service.contests import challenges, races
from bot.service.days import day_of
from bot.service.session import Action, Done, Session
from bot.service.table import showing, sign_ins
from bot.service.table.queued import store
from bot.service.visibility import CONTESTS
from bot.settings import LEADERBOARD, Preferences
from bot.views.reply import STALE, Role, Tap
from bot.views.viewer import Viewer
from bot.web import boards
from bot.web.messages import FROM_TABLE, Act, Hello
from bot.web.table import Table as OpenTable
from bot.web.table import TableServices
from data import players, rulings
from data.records import Kind, Status
from freecell import solver
from freecell.game import play
from freecell.notation import format_move
from freecell.position import Position
from freecell.rules import legal_moves
from freecell.solver.puzzles import shortest_win
from tests.app.conftest import Seat, taps_of
from tests.app.test_puzzles import solve
from tests.databases import rows
from tests.lines import COMMAND_NAMES, commands
from tests.web.driving import act_message, link_in, move, word_for

STEPS = 400
KINDS = {"casual", "daily", "race", "challenge", "puzzle", "shared", "lesson"}
# A challenge on a game just won has no secret to keep, since that game showed its number.
HIDDEN_DEALS = """
    SELECT g.id, deal FROM games g JOIN attempts a ON a.id = g.attempt WHERE closes_at > {now}
    AND NOT EXISTS (SELECT 1 FROM attempts WHERE id < a.id AND kind = 'casual' AND deal = a.deal)
"""
DECIDED = "SELECT id FROM challenges WHERE stage = 'decided'"
# Late positions of different games can be alike.
MOST_HOME = 26
TYPED = """
    new, new 1, new halfcell, new 5 2 cells, new forecell 1, new easy, play, board, restart,
    resign, resume, switch daily, switch race, switch challenge, switch practice, switch past,
    switch freecell, undo, undo all, redo, hint, check, rescue, home, m 3, m 1 c, m 1 2, steps 3 c,
    limit, share, thread, export, export moves, import #1 3a, daily, daily halfcell,
    daily yesterday, leaderboard, leaderboard week, stats, stats <@2>, race, race halfcell,
    race join, race start, race start, race leave, challenge, challenge <@1>, challenge play,
    challenge play, challenge decline, challenge list, tutorial, help, settings, settings text on,
    settings text off, settings private on, settings private off, autoplay off, autoplay eager,
    review, review try, review best, replay, forget, forget confirm, games, games 2, resume 3,
    rules, reminder, server, server allow <#200>, server disallow <#201>, server everywhere,
    server daily <#200>, server game halfcell, server prefix ?, web, web signout, puzzle,
    puzzle halfcell 3, puzzle daily, puzzle answer, switch puzzle, together, together halfcell easy,
    together hint, together end, challenge this, race 2 cells, server time 9 Berlin,
    server results, server watch <@2>, server void <@2>, server exclude <@3>, server include <@3>,
    journey, journey next, journey halfcell 1, journey 3, badges, puzzle run, puzzle retry,
    puzzle opening halfcell, event, event new halfcell 2 deals, event new 1 deal at 23:00,
    event play, event play, event join, event leave, event end, leaderboard month,
    server role off, server ping off, server puzzle off
"""
COUNTED_KINDS = CONTESTS | {"casual", "journey"}
LINES = [line.strip() for line in TYPED.split(",")]
# Chance alone seldom gets a race started, so every hundredth step opens with these.
OPENINGS = [
    (0, "race"),
    (1, "race join"),
    (1, "race start"),
    (2, "daily"),
    (0, "challenge"),
    (2, "challenge play"),
    (2, "share"),
]
# These teach by examples, which are not advice for the game in hand.
TEACHING = {"help", "rules"}
EXAMPLES = {"unknown_command", "bad_word", "usage"}
# A race's message is the same for racers and onlookers, and the number of challenges is limited.
EXCUSED = {"not_racing", "challenge_offered", "challenge_asked", "too_many_challenges"}
EXCUSED |= {"challenge_played", "event_played", "event_still_open", "too_many_events"}
# So is the shared board's, whose rules say who may use each control, and when.
EXCUSED |= {f"together_{why}" for why in ("wait", "hint_soon", "not_yours", "not_your_move")}


def positions_in(value):
    if isinstance(value, Position):
        yield value
    elif isinstance(value, partial):
        yield from positions_in([*value.args, *value.keywords.values()])
    elif isinstance(value, list | tuple):
        for each in value:
            yield from positions_in(each)
    elif is_dataclass(value):
        yield from positions_in([getattr(value, field.name) for field in fields(value)])


def all_text(reply):
    picture = reply.picture and (reply.picture.name, reply.picture.alt, reply.picture.draw)
    return repr((reply.text_with_picture_in_words(), reply.buttons, reply.document, picture))


def name_of(text, *, tapped=False):
    parsed = listening.read(text, tapped=True) if tapped else listening.read_addressed(text)
    return parsed.command.name if isinstance(parsed, Call) else None


def advice_in(reply):
    """The commands that the text names in full. Of two that go together, only the first."""
    text = re.sub(r"(then|dann|luego) `[^`]+`", "", reply.text)
    quoted = [each.removeprefix("/") for each in re.findall(r"(?<!`)`([^`\n@#]+)`", text)]
    named = [each for each in quoted if name_of(each) and each[0].isalpha()]
    # These are the values of settings.
    return [each for each in named if each not in {"off", "fc!"}]


def hides_result(game):
    return game.open and game.origin.kind == Kind.CHALLENGE


def line_for(game):
    if game.origin.kind == Kind.PUZZLE:
        return shortest_win(game.position, game.par - game.moves)
    return solver.solve(game.position, game.autoplay, quick=True).moves


class Undrawn:
    async def draw(self, drawing):
        return b"PNG"


class Recorder:
    def __init__(self):
        self.board, self.answers = None, asyncio.Queue()

    async def send_str(self, text):
        message = json.loads(text)
        if state := message.get("state"):
            self.board = state["front"] or state["game"]
        elif message["type"] == "answer":
            self.answers.put_nowait(message)


async def ask(table, **message):
    table.begin_answer(FROM_TABLE.validate_json(json.dumps(message)))
    return await table.socket.answers.get()


class Table:
    def __init__(self, app, seats, clock, saves, seed):
        self.app, self.seats, self.clock, self.saves = app, seats, clock, saves
        self.chance = random.Random(seed)
        self.shown, self.used, self.tried = [], Counter(), Counter()
        # Each player's games with a move, the game of each position, and the wins compared.
        self.moved, self.game_with, self.compared = defaultdict(set), {}, set()
        self.open_kinds = set()
        # Each a front, a kind of board and the name of an action.
        self.offered, self.pressed = set(), set()

    async def do(self, caller, what):
        """Type a line or make a tap, and check what anyone can see of the reply."""
        tapped = not isinstance(what, str)
        reply = await (self.app.tap if tapped else self.app.command)(caller, what)
        name = name_of(what.command if tapped else what, tapped=tapped)
        self.used[name] += 1
        self.used["on a shared board"] += tapped and reply.role is Role.SHARED
        if reply.game is None:
            self.moved[caller.id].clear()
        elif reply.game.recorded:
            self.moved[caller.id].add(reply.game.id)
        self.check_nothing_leaks(reply, own=name != "together" and reply.role is not Role.SHARED)
        self.shown.append(reply)
        return name, reply

    def choose(self, seat):
        """A button on any recent message, sound moves so that games are won, or a command."""
        chance, recent = self.chance, self.shown[-self.chance.choice([2, 20]) :]
        taps = [tap for reply in recent for tap in taps_of(reply).values()]
        if taps and chance.random() < 0.2:
            return chance.choice(taps)
        game = next((each.game for each in self.shown[::-1] if each.player == seat.caller.id), None)
        if game and game.playing and chance.random() < 0.3:
            moves = commands(
                game.position, line_for(game)[: chance.choice([3, None])], game.autoplay
            )
            return ", ".join(moves) or "resign"
        return self.least_tried(LINES, key=str)

    def least_tried(self, options, key):
        chosen = min(self.chance.sample(options, len(options)), key=lambda o: self.tried[key(o)])
        self.tried[key(chosen)] += 1
        return chosen

    async def step(self):
        """One player at a time, so that a seed always gives the same run."""
        self.clock.advance(seconds=self.chance.choices([5, 600, 50_000], [96, 2, 2])[0])
        await races.close_overdue(self.app.resources)
        await challenges.close_overdue(self.app.resources)
        seat = self.chance.choice(self.seats)
        in_dm = self.chance.random() < 0.1
        caller = (seat.elsewhere(server=None, channel=9) if in_dm else seat).caller
        if self.chance.random() < 0.1:
            await self.play_at_the_table(caller)
        await self.check_an_offer_works(caller, *await self.do(caller, self.choose(seat)))
        await self.check_figures_agree(seat.caller)
        await self.press_an_action(seat.caller, self.chance.choice(["chat", "table"]))

    async def press_all_after_an_ending(self, seat, front):
        """Chance seldom brings one ending often enough for each of its ways on to be tried."""
        rival = self.seats[-1]

        async def miss_a_day(_):
            self.clock.advance(days=2)

        endings = [
            ["puzzle 2", "resign"],
            ["puzzle opening halfcell", "resign"],
            ["puzzle run halfcell", "resign"],
            ["puzzle run halfcell", solve],
            ["new halfcell", Seat.win],
            ["daily halfcell", Seat.win, miss_a_day, "new halfcell", Seat.win],
            ["journey halfcell 1", "hint", Seat.win],
            ["journey freecell next", "resign"],
            ["event new halfcell 2 deals 1 hour", "event play", Seat.win],
            ["race halfcell", lambda _: rival.say("race join"), "race start", "board", "resign",
             lambda _: rival.say("board"), lambda _: rival.say("resign")],
        ]  # fmt: skip
        for deeds in endings:
            pressed = None
            while pressed != (pressed := {name for on, _, name in self.pressed if on == front}):
                self.clock.advance(days=3)
                await self.do(seat.caller, Tap("leave"))
                for deed in deeds:
                    await (self.do(seat.caller, deed) if isinstance(deed, str) else deed(seat))
                await self.press_an_action(seat.caller, front, "board")

    async def press_an_action(self, caller, front, opening=None):
        """Of those that the board lists as its cards lie, the one that has been tried least."""
        opening = opening or self.chance.choice(["board", "board", "board", "together", "tutorial"])
        _, shown = await self.do(caller, opening)
        if not (view := shown.board):
            return
        offers = {each.name: each for each in (*view.next_steps, *view.allowed.values())}
        table = await self.table_showing(caller, view) if front == "table" else None
        if table:
            sent = table.socket.board["actions"] + table.socket.board["waysOn"]
            ready = {each["name"] for each in sent if not each.get("wait")}
            offers = {name: offers[name] for name in offers.keys() & ready}
        places = [
            (front, view.kind, name) for name in sorted(offers) if table or not offers[name].held
        ]
        if not places:
            return
        self.offered |= set(places)
        fresh = {name for _, _, name in places} - {n for f, _, n in self.pressed if f == front}
        place = self.least_tried([each for each in places if each[2] in fresh] or places, key=repr)
        self.pressed.add(place)
        command, position = offers[place[2]].command, view.cards.position
        if command == "move":
            command = format_move(position, view.cards.hint or legal_moves(position)[0])
        if table:
            answer = await ask(table, type="ask", command=command, on=str(view.address))
            assert answer["ok"], (place, answer["text"])
            await self.do(caller, "board")
        else:
            _, answer = await self.do(caller, Tap(command, view.owner, view.address))
            assert answer.ok or answer.code in EXCUSED, (place, answer.text)

    async def table_showing(self, caller, view):
        """The server's real side of a table, with a list in place of its socket."""
        resources = self.app.resources
        admitted = await sign_ins.admit_known(resources, caller, None)

        async def post(caller, tap):
            reply = await self.app.tap(replace(caller, at_table=False, bot_can_post_in=bool), tap)
            return replace(reply, code="") if reply.code in EXCUSED else reply

        async def may_speak(caller):
            return True

        services = TableServices(
            self.app, Undrawn(), SimpleNamespace(post=post, may_speak=may_speak)
        )
        table = OpenTable(services, Recorder(), admitted.sign_in, Hello(type="hello"))
        await table.put_in_front(view.address)
        return table

    async def play_at_the_table(self, caller):
        """Queue a few sound moves or a whole win, which arrive now or after a move in chat."""
        resources, (_, link) = self.app.resources, await self.do(caller, "web")
        if not (link.ok and (game := link.game) and game.playing):
            return
        secret = link_in(link.text).partition("#")[2]
        sign_in = (await sign_ins.admit(resources, secret, None)).sign_in
        session = Session(resources, sign_ins.caller_for(sign_in, "en"))
        shown = (await session.peek(showing.showing)).game
        page_game = boards.game(Viewer(caller, Preferences()), shown, bool)
        sent = repr(page_game)
        hidden = rows(self.saves, HIDDEN_DEALS.format(now=self.clock.now))
        assert not [deal for _, deal in hidden if deal and str(deal) in sent]
        line = line_for(game)
        if not (line := line[: self.chance.choice([3, None])]):
            return
        if self.chance.random() < 0.5:
            await self.do(caller, self.chance.choice(["m 1", "undo", "new", "resign"]))
        words, position = [], game.position
        for made in line:
            words.append(word_for(position, made, game.autoplay))
            position = play(position, made, game.autoplay).position
        sent = act_message(page_game, secret, 0, move(*words))
        arrival = Act.model_validate_json(json.dumps(sent)).arrival
        outcome = await session.run(Action(partial(store, sign_in=sign_in.id, arrival=arrival)))
        assert isinstance(outcome, Done), outcome
        self.used["kept"] += outcome.value.applied_to is None
        await self.do(caller, "board")

    def check_nothing_leaks(self, reply, *, own):
        hidden = dict(rows(self.saves, HIDDEN_DEALS.format(now=self.clock.now)))
        game = reply.game
        if (
            game
            and game.open
            and game.origin.kind != Kind.PUZZLE
            and game.position.cards_home < MOST_HOME
        ):
            self.game_with[game.position.columns] = game.id
            self.open_kinds.add(game.origin.kind)
        assert not [n for n in hidden.values() if n and str(n) in all_text(reply)], reply.text
        if not reply.confidential:
            drawn = positions_in(reply.picture and reply.picture.draw)
            assert hidden.keys().isdisjoint(self.game_with.get(each.columns) for each in drawn)
            assert not (reply.role is Role.BOARD and reply.board.is_own_game and game.open)
            assert not (own and reply.for_others and game and hides_result(game)), reply.text
            listed = reply.facts.get("games", ())
            assert not [e for e in listed if e["id"] in hidden and e["kind"] == Kind.CHALLENGE]

    async def check_an_offer_works(self, caller, name, reply, depth=2):
        """Use the control or the advice that has been tried least in such a place."""
        offers = [tap for tap in taps_of(reply).values() if not opens_box(tap)]
        onlooker = reply.race and not reply.race.racer(caller.id)
        if not (name in TEACHING or reply.code in EXAMPLES or onlooker):
            offers += advice_in(reply)
        if not (offers and depth):
            return
        game = reply.game and (reply.game.origin.kind, reply.game.status, reply.game.open)

        def place(offer):
            if isinstance(offer, str):
                return reply.code, game, name_of(offer)
            return game, name_of(offer.command, tapped=True), None

        offer = self.least_tried(offers, key=place)
        answered, answer = await self.do(caller, offer)
        # A refusal shows no cards, so a game that was changed for the player is shown first.
        shown_first = reply.refused and answer.code == STALE
        assert answer.ok or answer.code in EXCUSED or shown_first, (offer, reply.text, answer.text)
        await self.check_an_offer_works(caller, answered, answer, depth - 1)

    async def check_figures_agree(self, caller):
        """Once for each win."""
        game = next(each.game for each in self.shown[::-1] if each.player == caller.id)
        if not game or game.status is not Status.WON or game.id in self.compared:
            return

        async def say(text):
            return (await self.do(caller, text))[1]

        board = await say(f"resume {game.id}")
        assert re.search(rf"\b{game.moves}\b", board.text)
        self.compared.add(game.id)
        counted = game.result.moves if game.origin.kind in CONTESTS else game.moves
        if not hides_result(game):
            assert re.search(rf"\b{counted}\b", (await say("share")).text)
        decided = (game.origin.challenge,) in rows(self.saves, DECIDED)
        if game.origin.kind in COUNTED_KINDS and (decided or not game.origin.challenge):
            stats = (await say("stats")).facts["stats"]
            assert stats["fewest_moves"] <= game.moves
            assert stats["fastest_seconds"] <= game.seconds
            assert 0 <= stats["streak"] <= stats["best_streak"] <= stats["won"] <= stats["played"]
        if game.origin.kind == Kind.DAILY and game.origin.day == day_of(game.result.won_at):
            table = await say(f"leaderboard {game.variant.key} {game.origin.day}")
            async with self.app.resources.database.read() as tx:
                listed = Preferences(await players.preferences(tx, caller.id))[LEADERBOARD]
                listed &= not await rulings.excluded(tx, caller.server, {caller.id})
                voids = await rulings.voids(tx, caller.server, game.origin.day, game.origin.day)
                listed &= (caller.id, game.origin.day, game.variant.key) not in voids
            assert (f"{caller.name} · {counted} " in table.text) == listed

    async def check_games_are_in_reach(self, caller, *, opening=False):
        listed = set()
        for page in count(1):
            games = (await self.do(caller, f"games {page}"))[1].facts["games"]
            if not games:
                break
            listed |= {each["id"] for each in games}
        assert self.moved[caller.id] <= listed
        for game in listed if opening else ():
            self.clock.advance(seconds=5)
            assert (await self.do(caller, f"resume {game}"))[1].game.id == game


@pytest.fixture
def quick(app, narrow_searches, monkeypatch):
    """Animations take seconds, and nothing here depends on their quality."""

    async def no_animation(drawing):
        return b"GIF89a"

    numbers = count(1_000_000_001)
    monkeypatch.setattr(dealing, "random_numbers", lambda last: numbers)
    app.resources.animator = no_animation
    app.resources.table_address = "https://cards.example/"


@pytest.mark.usefixtures("quick")
@pytest.mark.parametrize("seed", [5])
async def test_features_hold_together(app, seat, clock, saves, caplog, seed):
    rights = {"may_start_threads": True, "manages_server": True}
    seats = [seat(locale, locale=locale, **rights) for locale in ("en", "de", "es")]
    table = Table(app, seats, clock, saves, seed)
    for step in range(STEPS):
        for who, text in [] if step % 100 else OPENINGS:
            await table.do(seats[who].caller, text)
        await table.step()
        if step % 10 == 0:
            await table.check_games_are_in_reach(table.chance.choice(seats).caller)
        assert not [record for record in caplog.records if record.levelname == "ERROR"]
    for front in ("chat", "table"):
        await table.press_all_after_an_ending(seats[0], front)
    for each in seats:
        await table.check_games_are_in_reach(each.caller, opening=True)
    assert table.used["on a shared board"]
    assert {kind for front, kind, _ in table.pressed if front == "table"} >= KINDS
    assert {(front, name) for front, _, name in table.offered} == {
        (front, name) for front, _, name in table.pressed
    }
    assert table.open_kinds >= {"daily", "race", "challenge"}
    assert table.used["kept"]
    assert len(table.compared) > 10
    assert [name for name in COMMAND_NAMES if not table.used[name]] == []
