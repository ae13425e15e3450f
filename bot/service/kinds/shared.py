"""A channel's shared board, and the few rules that keep one member from wrecking it.

- Anyone may move, but not twice running within a minute. Taking a move back counts as a move.
- Only whoever made the last move may take it back.
- Anyone may ask for a hint after a minute without a move, and for the rescue once it is lost.
- A manager may always restart or end it. So may its only player, and anyone after a quiet day,
  or after a minute if nobody has moved on it yet.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from bot.service import dealing, live, saves, servers
from bot.service.boards.actions import ENDED, IN_PLAY, WON, NotNowError, Offer, Verb, usual
from bot.service.boards.advice import Advice
from bot.service.boards.board import Board, BoardView, Cards
from bot.service.caller import Caller
from bot.service.daily import memberships
from bot.service.errors import Name, RefusedError
from bot.service.events import SharedBoardChanged
from bot.service.player import Player
from bot.service.resources import Resources
from bot.service.visibility import Address
from bot.service.workers.limits import DEAL_IN_MOVES, REPLAY_COST
from data import members, players, shared_boards
from data.engines import Transaction
from data.errors import ConflictError, StoreError
from data.live_messages import LiveKind, Subject
from data.records import Status, Terms
from data.shared_boards import LastEvent, Made, SharedGame, Stage
from freecell.deals import deal
from freecell.finishing import shortest_finish
from freecell.game import Game, Step, opening
from freecell.moves import Move
from freecell.solver import Verdict

TURN_SECONDS = 60
ABANDONED_SECONDS = 24 * 60 * 60
MOST_MOVES = 500
_STATUS = {Stage.PLAYING: Status.PLAYING, Stage.WON: Status.WON, Stage.ENDED: Status.RESIGNED}
_ACTIONS = usual("move", "play_hint", "finish", "undo", "hint", "rescue")


@dataclass(frozen=True, slots=True)
class Together:
    """A shared board, all of which is public."""

    game: SharedGame
    # Its last two steps; all of them once it is won.
    steps: Sequence[Made]
    # Who caused the board's last event.
    actor: Name
    # The one member who has moved on it, or who began it if nobody has.
    only_player: int | None
    # Once it is won, the server's best before it, in moves over par.
    best_before: int | None

    @property
    def is_servers_best(self) -> bool:
        game, best = self.game, self.best_before
        return not game.helped and (best is None or game.moves - game.par < best)


@dataclass
class SharedBoard(Board):
    kind = "shared"
    most_undone = 1

    player: Player
    together: Together

    @classmethod
    async def find(cls, player: Player, address: Address) -> Self:
        player.server()
        found = await by_id(player.resources, address.id)
        if found is None or found.game.channel != player.caller.channel:
            raise RefusedError("together_none")
        await _require_voice(player)
        return cls(player, found)

    @classmethod
    def meaning(cls, player: Player, command: str) -> str:
        return "hint" if command == "check" else command

    @property
    def game(self) -> SharedGame:
        return self.together.game

    @property
    def address(self) -> Address:
        return Address(self.game.id, self.game.version, self.kind)

    @property
    def cards(self) -> Cards:
        game, steps = self.game, self.together.steps
        return Cards(
            *(steps[-1].step, game.terms.autoplay, _STATUS[game.stage], game.moves, game.moves),
            par=game.par,
            hint=game.hint,
            verdict=Verdict.LOST if game.lost else None,
            before=steps[-2].step.position if game.moves else None,
        )

    def outdated(self) -> Exception:
        return RefusedError("together_too_late", name=self.together.actor)

    def why_not(self, verb: Verb) -> RefusedError | None:
        game, wait = self.game, self._seconds_until_quiet_for(TURN_SECONDS)
        if game.stage is not Stage.PLAYING:
            return RefusedError("together_over")
        match verb:
            case Verb.MOVE if game.moves >= MOST_MOVES:
                return RefusedError("together_too_long", limit=MOST_MOVES)
            case Verb.MOVE if wait and game.last_mover == self.player.id:
                return NotNowError("together_wait", seconds=wait)
            case Verb.UNDO if game.moves and not self._ends_in_a_move:
                return RefusedError("together_not_your_move")
            case Verb.UNDO if game.moves and game.last_mover != self.player.id:
                return NotNowError("together_not_your_move")
            case Verb.HINT if wait:
                return NotNowError("together_hint_soon", seconds=wait)
            case Verb.RESCUE if not game.lost:
                return RefusedError("together_not_lost")
            case Verb.MOVE | Verb.UNDO | Verb.HINT | Verb.RESCUE:
                return None
        # To restart or end it for everyone takes `together`, or its own menu.
        return RefusedError("together_not_here")

    @property
    def _ends_in_a_move(self) -> bool:
        """Whether the last thing that happened to the cards was a move, by someone still known."""
        game, mover = self.game, self.together.steps[-1].player
        fresh = game.last_event in {LastEvent.MOVED, LastEvent.HINTED}
        return fresh and mover is not None and mover == game.last_mover

    def _why_not_in_charge(self) -> NotNowError | None:
        player = self.player
        # A deal that nobody takes up must not hold the channel's one board for a day.
        quiet = TURN_SECONDS if self.game.version == 1 else ABANDONED_SECONDS
        may = player.caller.manages_server or self.together.only_player == player.id
        wait = self._seconds_until_quiet_for(quiet)
        return NotNowError("together_not_yours", seconds=wait) if wait and not may else None

    def _seconds_until_quiet_for(self, seconds: float) -> int:
        return max(math.ceil(self.game.moved_at + seconds - self.player.now), 0)

    async def view(
        self, verdict: Verdict | None = None, *, with_menu: bool = False
    ) -> BoardView[Together]:
        held = self._why_not_in_charge()
        for_all = [
            Offer(f"together_{what}", f"together {what}", IN_PLAY, minor=True, held=held)
            for what in ("restart", "end")
        ]
        ways_on = [
            Offer("together_again", f"together {self.game.terms.as_typed()}", ENDED - IN_PLAY),
            Offer("replay", "together replay", WON),
        ]
        about = self.kind, self.address, 0, False
        offers = [*self.permitted(_ACTIONS), *for_all], ways_on
        refusal, language = self.why_not(Verb.MOVE), self.game.language
        return BoardView(*about, self.cards, self.together, *offers, {}, refusal, language)

    async def note_shown_in_chat(self) -> None:
        """A bare move in this channel is then no longer for the player's own game."""
        player, caller = self.player, self.player.caller
        await saves.note_other_cards_seen(player)
        if player.stored.played_here_at:
            with suppress(StoreError):
                async with player.database.write() as tx:
                    await players.note_played(tx, player.id, caller.server, self.game.channel, 0)

    async def history(self) -> Game:
        async with self.player.database.read() as tx:
            made = await shared_boards.steps_from(tx, self.game, 0)
        return Game(deal(self.game.deal, self.game.terms.variant), tuple(m.step for m in made))

    async def add_steps(self, steps: Sequence[Step]) -> None:
        """Finish counts as one turn."""
        won, cards = steps[-1].position.won, self.cards
        finish = shortest_finish(cards.position, cards.autoplay) if won else ()
        if len(steps) > max(len(finish), 1):
            raise RefusedError("together_one_move")
        self.player.charge_storage(len(steps))
        changed = replace(
            self._gone_to(self.game.moves + len(steps)),
            last_mover=self.player.id,
            lost=self.game.lost or await self._is_lost(steps[-1]),
            stage=Stage.WON if won else Stage.PLAYING,
        )
        await self._store(changed, LastEvent.MOVED, steps)

    async def go_to(self, number: int) -> None:
        lost = await self._is_lost(self.together.steps[-2].step)
        await self._store(replace(self._gone_to(number), lost=lost), LastEvent.UNDID)

    async def _is_lost(self, step: Step) -> bool:
        pool, mode = self.player.resources.solver_pool, self.game.terms.autoplay
        return await pool.quick_verdict(self.player.id, step.position, mode) is Verdict.LOST

    async def advise(self, *, short: bool) -> Advice:
        advice = await super().advise(short=short)
        if advice.verdict is Verdict.UNKNOWN:
            raise RefusedError("rescue_unknown")
        return advice

    async def note_hint(self, line: Sequence[Move]) -> None:
        changed = replace(self.game, hint=line[0], lost=False, helped=True)
        await self._store(changed, LastEvent.HINTED)

    async def note_verdict(self, verdict: Verdict) -> None:
        changed = replace(self.game, hint=None, lost=verdict is Verdict.LOST, helped=True)
        await self._store(changed, LastEvent.HINTED)

    async def rescue_to(self, number: int) -> None:
        changed = replace(self._gone_to(number), lost=False, helped=True, last_mover=None)
        await self._store(changed, LastEvent.RESCUED)

    async def restart_for_all(self) -> None:
        self._require_charge()
        changed = replace(self._gone_to(0), lost=False, last_mover=None)
        await self._store(changed, LastEvent.RESTARTED)

    async def end(self) -> None:
        self._require_charge()
        changed = replace(self._gone_to(self.game.moves), stage=Stage.ENDED)
        await self._store(changed, LastEvent.ENDED)

    def _require_charge(self) -> None:
        if self.game.stage is not Stage.PLAYING:
            raise RefusedError("together_over")
        if refusal := self._why_not_in_charge():
            raise refusal

    async def to_replay(self) -> Game:
        if self.game.stage is not Stage.WON:
            raise RefusedError("nothing_to_replay")
        self.player.charge(REPLAY_COST)
        self.player.end_turn()
        return await self.history()

    def _gone_to(self, moves: int) -> SharedGame:
        game = self.game
        return replace(
            game, moves=moves, version=game.version + 1, moved_at=self.player.now, hint=None
        )

    async def _store(
        self, changed: SharedGame, event: LastEvent, steps: Sequence[Step] = ()
    ) -> None:
        """Of two changes at once, the second raises ConflictError, and is then judged again."""
        player = self.player
        await _be_known(player)
        changed = replace(changed, last_event=event, actor=player.id, revision=changed.revision + 1)
        async with player.resources.change() as change:
            if not await shared_boards.update(change.tx, changed):
                raise ConflictError(f"Shared board {changed.id} has changed")
            for number, step in enumerate(steps, changed.moves - len(steps) + 1):
                await shared_boards.add_step(change.tx, changed.id, number, step, player.id)
            change.events.append(SharedBoardChanged())
            await live.touch(change, [Subject(LiveKind.SHARED, changed.id)], answered=True)
            self.together = await _read(change.tx, changed)


async def by_id(resources: Resources, board: int) -> Together | None:
    async with resources.database.read() as tx:
        while found := await shared_boards.find(tx, board):
            together = await _read(tx, found)
            # Each statement of a read sees the latest commit, so a move may have come between.
            if await shared_boards.find(tx, board) == found:
                return together
    return None


async def seen_by(resources: Resources, together: Together, caller: Caller) -> BoardView[Together]:
    """It reads nothing, so that one reading of the board serves every table that shows it."""
    return await SharedBoard(Player(resources, caller), together).view()


async def _read(tx: Transaction, game: SharedGame) -> Together:
    won = game.stage is Stage.WON
    actor = await members.find(tx, game.server, game.actor) if game.actor else None
    return Together(
        game,
        await shared_boards.steps_from(tx, game, 0 if won else game.moves - 1),
        Name(actor and actor.name),
        await shared_boards.only_player(tx, game),
        await shared_boards.best_before(tx, game) if won else None,
    )


async def _require_voice(player: Player) -> None:
    if not await player.caller.may_speak_here():
        raise RefusedError("together_shut_out")


async def here(player: Player) -> SharedBoard | None:
    """The one that is open in the player's channel."""
    player.server()
    await _require_voice(player)
    async with player.database.read() as tx:
        board = await shared_boards.open_in(tx, player.caller.channel or 0)
    found = await by_id(player.resources, board) if board else None
    return SharedBoard(player, found) if found else None


async def begin(player: Player, terms: Terms, number: int | None, language: str) -> SharedBoard:
    """If somebody else has begun one here meanwhile, the session runs the command again."""
    server, channel = player.server().id, player.caller.channel or 0
    servers.require_posting(player, channel)
    player.charge()
    player.charge_storage(DEAL_IN_MOVES)
    if number is None:
        number, par = await dealing.deal_on(player, terms, dealing.CASUAL_DEALS)
    elif terms.level:
        raise RefusedError("level_and_number")
    else:
        par = await _par_of_chosen(player, terms, number)
    game = SharedGame(0, server, channel, language, terms, number, par, player.now, player.id)
    first = opening(deal(number, terms.variant), terms.autoplay)
    await _be_known(player)
    async with player.database.write() as tx:
        game = replace(game, id=await shared_boards.add(tx, game))
        await shared_boards.add_step(tx, game.id, 0, first, player.id)
        return SharedBoard(player, await _read(tx, game))


async def _par_of_chosen(player: Player, terms: Terms, number: int) -> int:
    """A board that can be won from its deal can always be rescued."""
    start = opening(deal(number, terms.variant), terms.autoplay).position
    par = dealing.par_of(await player.solve(start, terms.autoplay, short=True))
    if par is None:
        raise RefusedError("together_lost_deal")
    return par


async def _be_known(player: Player) -> None:
    """The board names its players as the server's members."""
    if player.stored.name_here is None:
        async with player.database.write() as tx:
            await players.lock(tx, player.id)
    await memberships.note_presence(player)
