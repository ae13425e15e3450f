"""The game of someone else in the same instance of Discord's Activity. Its id is that player's."""

from dataclasses import dataclass, replace
from typing import Self

from bot.service.boards.actions import Verb
from bot.service.boards.board import Board, BoardView, Cards
from bot.service.daily.standings import preferences_in
from bot.service.errors import RefusedError
from bot.service.player import Player
from bot.service.visibility import Address, VisibleGame, is_open, visible
from bot.settings import LEADERBOARD, PRIVATE, WATCHERS
from data import games, sign_ins
from data.sign_ins import Present
from freecell.solver import Verdict


@dataclass(frozen=True, slots=True)
class WatchedFacts:
    name: str
    game: VisibleGame


def may_be_watched(present: Present, now: float) -> bool:
    chosen = preferences_in(present.preferences)
    hidden = (
        is_open(present, now) or chosen[PRIVATE] or not (chosen[LEADERBOARD] and chosen[WATCHERS])
    )
    return present.game is not None and not hidden


@dataclass
class WatchedBoard(Board):
    kind = "watched"

    player: Player
    facts: WatchedFacts
    shown: Cards

    @classmethod
    async def find(cls, player: Player, address: Address) -> Self:
        async with player.database.read() as tx:
            present = await sign_ins.in_instance(tx, player.caller.instance or "")
            people = {each.player: each for each in present}
            other = people.get(address.id) if player.id in people else None
            if not (other and may_be_watched(other, player.now)):
                raise RefusedError("not_watchable")
            save = await games.find(tx, other.game or 0)
            if save is None:
                raise RefusedError("not_watchable")
            before = (await games.step(tx, save, save.moves - 1)).position if save.moves else None
        cards = Cards(save.step, save.autoplay, save.status, save.moves, save.moves, save.par)
        facts = WatchedFacts(other.name, visible(save, player.now, always_private=False))
        return cls(player, facts, replace(cards, before=before))

    @property
    def address(self) -> Address:
        """No action works on it, so none can be out of date."""
        return Address(self.facts.game.owner, 0, self.kind)

    @property
    def cards(self) -> Cards:
        return self.shown

    def why_not(self, verb: Verb) -> RefusedError:
        return RefusedError("watching")

    async def view(
        self, verdict: Verdict | None = None, *, with_menu: bool = False
    ) -> BoardView[WatchedFacts]:
        about = self.kind, self.address, self.player.id, True
        refusal = self.why_not(Verb.MOVE)
        return BoardView(*about, self.shown, self.facts, [], [], why_no_move=refusal)
