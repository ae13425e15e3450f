"""Which game is current: dealing, switching, putting away and resuming."""

import sqlite3
from dataclasses import replace

from data import codec, racers
from data.changes import count_undos, insert_steps, status_of, update
from data.database import reads, writes
from data.players import enrol
from data.records import Kind, Origin, Save, Status
from data.saves import fetch_save, fetch_start
from freecell.game import Game
from freecell.variants import AutoPlay


def begin_attempt(
    connection: sqlite3.Connection,
    player: int,
    origin: Origin,
    game: Game,
    autoplay: AutoPlay,
    par: int | None,
    now: float,
) -> Save:
    enrol(connection, player)
    attempt = connection.execute(
        """INSERT INTO attempts (player, kind, variant, deal, start, day, race, dealt_at)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        (
            player,
            origin.kind.value,
            origin.variant.key,
            origin.deal,
            codec.encode_position(game.start),
            origin.day,
            origin.race,
            now,
        ),
    ).lastrowid
    save = _add_game(connection, attempt, game, autoplay, par)
    left = _make_current(connection, save, now)
    # A daily or a race sets nothing aside: `switch` goes back.
    if origin.kind in {Kind.CASUAL, Kind.IMPORTED}:
        _put_away(connection, player, left)
    return save


begin = writes(begin_attempt)


@reads
def has_moves_in(connection: sqlite3.Connection, player: int, slot: str) -> bool:
    """Whether the slot holds an unfinished game that is past its deal."""
    query = """SELECT 1 FROM slots s JOIN games g ON g.id = s.game
               WHERE s.player = ? AND s.slot = ? AND g.status != 'won' AND g.moves > 0"""
    return connection.execute(query, (player, slot)).fetchone() is not None


@writes
def restart(connection: sqlite3.Connection, save: Save, now: float) -> Save:
    """A fresh game in the same attempt. It counts as one undo, so that it washes nothing off."""
    if save.moves:
        count_undos(connection, save, 1)
    game = Game.begin(fetch_start(connection, save), save.autoplay)
    fresh = _add_game(connection, save.attempt, game, save.autoplay, save.par)
    _put_away(connection, save.owner, _make_current(connection, fresh, now))
    _come_back(connection, save.attempt)
    racers.note_progress(connection, fresh, now)
    return fresh


@writes
def resign(connection: sqlite3.Connection, save: Save, now: float) -> Save:
    _walk_away(connection, save.attempt, now)
    _put_away(connection, save.owner, save.id)
    return update(connection, replace(save, status=Status.RESIGNED), now)


@writes
def resume(connection: sqlite3.Connection, player: int, now: float) -> Save | None:
    """Swap the current game for the one put away, or take back a resignation."""
    row = connection.execute(
        """SELECT g.id FROM players p JOIN games g ON g.id IN (p.put_away_game, p.current_game)
           WHERE p.id = ?
               AND (g.status = 'resigned' OR g.status = 'playing' AND g.id != p.current_game)
           ORDER BY g.id = p.current_game DESC""",
        (player,),
    ).fetchone()
    if row is None:
        return None
    save = fetch_save(connection, row[0])
    if left := _make_current(connection, save, now):
        _set_put_away(connection, player, left)
    _come_back(connection, save.attempt)
    return update(connection, replace(save, status=Status.PLAYING), now)


@writes
def switch(
    connection: sqlite3.Connection, player: int, slots: list[str], now: float
) -> Save | None:
    """Go back to the newest game in any of the slots."""
    marks = ", ".join("?" * len(slots))
    query = f"SELECT max(game) FROM slots WHERE player = ? AND slot IN ({marks})"
    (game,) = connection.execute(query, (player, *slots)).fetchone()
    if game is None:
        return None
    save = fetch_save(connection, game)
    _make_current(connection, save, now)
    return save


@writes
def enter_daily(
    connection: sqlite3.Connection, player: int, origin: Origin, game: Game, par: int, now: float
) -> Save:
    """The player's game of this daily, begun if there is none yet."""
    row = connection.execute(
        """SELECT g.id FROM attempts a JOIN games g ON g.attempt = a.id
           LEFT JOIN slots s ON s.player = a.player AND s.game = g.id
           WHERE a.player = ? AND a.day = ? AND a.variant = ? ORDER BY s.game IS NULL, g.id DESC""",
        (player, origin.day, origin.variant.key),
    ).fetchone()
    if row is None:
        mode = origin.variant.default_autoplay
        return begin_attempt(connection, player, origin, game, mode, par, now)
    save = fetch_save(connection, row[0])
    _make_current(connection, save, now)
    return save


def _add_game(
    connection: sqlite3.Connection,
    attempt: int | None,
    game: Game,
    autoplay: AutoPlay,
    par: int | None,
) -> Save:
    game_id = connection.execute(
        """INSERT INTO games (attempt, status, autoplay, moves, recorded, par)
           VALUES (?, ?, ?, ?, ?, ?)""",
        (attempt, status_of(game.steps[-1]).value, autoplay.value, game.moves, game.moves, par),
    ).lastrowid
    assert game_id is not None
    insert_steps(connection, game_id, 0, game.steps)
    return fetch_save(connection, game_id)


def _make_current(connection: sqlite3.Connection, save: Save, now: float) -> int | None:
    """Return the unfinished game that lost its slot, or else the one that was current."""
    names = {"player": save.owner, "slot": save.origin.slot, "game": save.id}
    left = connection.execute(
        """SELECT g.id, g.attempt, g.id IS s.game AS displaced FROM players p
           LEFT JOIN slots s ON s.player = p.id AND s.slot = :slot
           JOIN games g ON g.id IN (s.game, p.current_game)
           WHERE p.id = :player AND g.id != :game AND g.status != 'won' ORDER BY displaced DESC""",
        names,
    ).fetchone()
    if left and left["displaced"] and left["attempt"] != save.attempt:
        _walk_away(connection, left["attempt"], now)
    connection.execute("INSERT OR REPLACE INTO slots VALUES (:player, :slot, :game)", names)
    connection.execute("UPDATE players SET current_game = :game WHERE id = :player", names)
    return left["id"] if left else None


def _walk_away(connection: sqlite3.Connection, attempt: int, now: float) -> None:
    connection.execute(
        """UPDATE attempts SET left_at = ? WHERE id = ? AND left_at IS NULL
               AND started_at IS NOT NULL AND id NOT IN (SELECT attempt FROM results)""",
        (now, attempt),
    )


def _come_back(connection: sqlite3.Connection, attempt: int) -> None:
    """Leaving was only a slip if no other game of the variant has been started since."""
    connection.execute(
        """UPDATE attempts SET left_at = NULL WHERE id = ? AND NOT EXISTS (
               SELECT 1 FROM attempts other
               WHERE other.player = attempts.player AND other.variant = attempts.variant
                   AND (other.started_at, other.id) > (attempts.left_at, attempts.id))""",
        (attempt,),
    )


def _put_away(connection: sqlite3.Connection, player: int, game: int | None) -> None:
    """An untouched deal does not push out a game with moves, so `new` typed twice costs nothing."""
    if game is None:
        return
    pushes_out_moves = connection.execute(
        """SELECT 1 FROM players p JOIN games kept ON kept.id = p.put_away_game, games fresh
           WHERE p.id = ? AND fresh.id = ? AND fresh.recorded = 0
               AND kept.recorded > 0 AND kept.status != 'won'
               AND kept.id NOT IN (SELECT game FROM slots WHERE player = p.id)""",
        (player, game),
    ).fetchone()
    if not pushes_out_moves:
        _set_put_away(connection, player, game)


def _set_put_away(connection: sqlite3.Connection, player: int, game: int) -> None:
    connection.execute("UPDATE players SET put_away_game = ? WHERE id = ?", (game, player))
