"""What a board and a replay cost, against their budgets. Exits with 1 if one is missed."""

import random
import statistics
import sys
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import product

from PIL import Image, ImageSequence

from freecell import VARIANTS, AutoPlay, Card, Game, Move, Suit, deal, legal_moves
from freecell.cards import DECK
from freecell.moves import CELLS, COLUMNS, HOME
from freecell.rules import is_stuck
from render import THEMES, Badge, Highlight, HighlightKind, Look, Tone, draw_board, draw_replay

MOST_FRAME_BYTES = 60_000
MOST_SHARE_OF_PILLOW = 0.25
MOST_REPLAY_BYTES = 2_000_000
MOST_REPLAY_SECONDS = 2
MOST_SECONDS_FOR_50_MOVES = 15
LOOKS = [Look(*choice) for choice in product(THEMES, *[(False, True)] * 3)]


def wander(start, moves, seed):
    """Random moves, none of them home, so that the whole deck stays on the table."""
    chance = random.Random(seed)
    game = Game.begin(start, AutoPlay.OFF)
    while game.moves < moves:
        options = [move for move in legal_moves(game.position) if move.target != HOME]
        if not options:
            break
        game = game.play(chance.choice(options), AutoPlay.OFF)
    return game


def boards(seed):
    """Calls to time, by kind. Every one has a title that has not been drawn before."""
    chance = random.Random(seed)

    def call(position, **marks):
        title = f"{position.variant.name} #{chance.randrange(10**6)}"
        detail = f"Move {chance.randrange(100)} · par 38"
        look = chance.choice(LOOKS)
        return partial(draw_board, position, title=title, detail=detail, look=look, **marks)

    kinds = {"after a move": [], "with a hint": [], "with a choice": [], "19-card column": []}
    won = long_win(2).position
    kinds["a win"] = [
        call(
            won,
            banner=["Solved!", f"{chance.randrange(99)} moves · par 38 · 4:12"],
            highlights=[
                Highlight(kind, f"{chance.randrange(20)} under par", chance.randrange(1, 9))
                for kind in chance.sample(list(HighlightKind), chance.randrange(5))
            ],
        )
        for _ in range(100)
    ]
    for variant in list(VARIANTS.values()) * 25:
        step = wander(deal(chance.randrange(1, 32000), variant), 3, seed).steps[-1]
        position = step.position
        if is_stuck(position):
            continue
        moves = legal_moves(position)
        hint = chance.choice(moves)
        targets = [move.target for move in moves if move.source == hint.source]
        kinds["after a move"].append(call(position, last=step))
        kinds["with a hint"].append(call(position, last=step, hint=hint))
        kinds["with a choice"].append(call(position, chosen=(hint.source, 1), targets=targets))
        cards = chance.sample(DECK, len(DECK))
        columns = (tuple(cards[:19]), *(tuple(cards[19 + slot : 49 : 7]) for slot in range(7)))
        tall = replace(position, columns=columns, cells=(*cards[49:], None))
        kinds["19-card column"].append(
            call(tall, hint=Move(COLUMNS[0], CELLS[3]), badge=Badge("Winnable", Tone.GOOD))
        )
    return kinds


def cpu_ms(call):
    start = time.process_time()
    result = call()
    return 1000 * (time.process_time() - start), result


def report_boards():
    cold, _ = cpu_ms(partial(draw_board, deal(1), title="FreeCell #1"))
    print(f"First board of the process: {cold:.0f} ms\n")
    for calls in boards(seed=1).values():
        for call in calls:
            call()
    print("| Board | CPU ms | Pillow's save, ms | Share | Mean KB | Most KB |")
    print("|---|---|---|---|---|---|")
    met = True
    for kind, calls in boards(seed=2).items():
        times, pictures = zip(*map(cpu_ms, calls), strict=True)
        images = (Image.open(BytesIO(picture)).convert("RGB") for picture in pictures)
        pillow = statistics.mean(cpu_ms(partial(i.game, BytesIO(), "PNG"))[0] for i in images)
        ours, sizes = statistics.mean(times), list(map(len, pictures))
        print(
            f"| {kind} | {ours:.2f} | {pillow:.1f} | {ours / pillow:.1%} "
            f"| {statistics.mean(sizes) / 1000:.0f} | {max(sizes) / 1000:.0f} |"
        )
        met &= ours / pillow <= MOST_SHARE_OF_PILLOW and max(sizes) <= MOST_FRAME_BYTES
    return met


def long_win(moves):
    """Long runs moved about at random, and then all 52 cards home: the most a replay can change."""
    runs = [
        tuple(Card(rank, (suit, Suit(suit ^ 1))[rank % 2]) for rank in range(13, 0, -1))
        for suit in Suit
    ]
    game = wander(replace(deal(1), columns=(*runs, (), (), (), ())), moves - 1, seed=1)
    return game.play(legal_moves(game.position)[0], AutoPlay.SAFE)


def longest_stall_ms(call):
    """The longest that a thread which only naps is kept waiting, by the wall clock."""
    longest = 0
    with ThreadPoolExecutor(1) as pool:
        before = time.perf_counter()
        future = pool.submit(call)
        while not future.done():
            time.sleep(0.0002)
            now = time.perf_counter()
            longest, before = max(longest, now - before), now
    return 1000 * longest


def report_replays():
    print("\n| Replay | Frames | Plays for, s | KB | CPU s | Longest stall, ms | Peak MB |")
    print("|---|---|---|---|---|---|---|")
    met = True
    for moves in (50, 100, 5000):
        game = long_win(moves)
        call = partial(
            draw_replay, game, title="FreeCell #1", detail="Move {}".format, banner=["Solved!"]
        )
        milliseconds, data = cpu_ms(call)
        frames = ImageSequence.Iterator(Image.open(BytesIO(data)))
        durations = [frame.info["duration"] / 1000 for frame in frames]
        # Other processes can only add to a stall, so the least of several runs is the truest.
        stall = min(longest_stall_ms(call) for _ in range(3))
        tracemalloc.start()
        call()
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        print(
            f"| {game.moves} moves | {len(durations)} | {sum(durations):.1f} "
            f"| {len(data) / 1000:.0f} | {milliseconds / 1000:.2f} "
            f"| {stall:.1f} | {peak / 1e6:.0f} |"
        )
        met &= len(data) < MOST_REPLAY_BYTES and milliseconds < 1000 * MOST_REPLAY_SECONDS
        met &= moves > 50 or sum(durations) <= MOST_SECONDS_FOR_50_MOVES
    return met


if __name__ == "__main__":
    results = [report_boards(), report_replays()]
    sys.exit(0 if all(results) else "A budget was missed.")
