"""The policy of a game of one player's. A subclass with a `kind` changes it for that kind."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.service import dealing, saves, servers, streaks
from bot.service.boards.actions import ENDED, STUCK, USUAL, WON, Offer, Verb
from bot.service.boards.board import BoardView
from bot.service.boards.endings import Ending
from bot.service.boards.stored import StoredGame
from bot.service.days import day_after, is_recent
from bot.service.errors import RefusedError
from bot.service.player import Player
from bot.service.progress import levels
from bot.service.progress.news import news_of
from bot.service.saves import WayBack
from bot.service.visibility import Address, VisibleGame, is_open
from bot.settings import VERDICT
from data import attempts
from data.errors import StoreError
from data.records import Save, Status
from freecell.solver import Verdict
from freecell.solver.difficulty import levels_for
from freecell.variants import MOST_CELLS, AutoPlay, Variant

_BY_KIND: dict[str, type["OwnGame"]] = {}
NEXT_PUZZLE = Offer("next_puzzle", "puzzle", WON, minor=True)
DAYS_PUZZLE = Offer("next_daily_puzzle", "puzzle daily", WON, minor=True)


@dataclass(frozen=True, slots=True)
class OwnFacts:
    game: VisibleGame
    is_contest: bool
    # The daily that a button may open here.
    daily: Variant
    # Looked up only where it is offered, which is not among the moves of a game in play.
    way_back: WayBack | None
    # Whether the player has neither played before nor been in the tutorial.
    first: bool
    # The level that another deal keeps.
    level: str
    has_table: bool
    can_launch: bool
    ending: Ending

    @property
    def game_waiting(self) -> VisibleGame | None:
        """The game from which the player has stepped aside."""
        return self.way_back.game if self.way_back and self.way_back.waiting else None


OwnView = BoardView[OwnFacts]


class OwnGame(StoredGame):
    is_contest: ClassVar[bool] = False
    # Whether it starts from a deal, and not from the middle of one, and so can be rated.
    starts_from_deal: ClassVar[bool] = True
    # Whether a win at the table is posted in the player's channel.
    announces_win: ClassVar[bool] = True
    # Whether any move may change what is said under the board, which a page cannot work out.
    has_news_in_play: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            _BY_KIND[cls.kind] = cls

    @classmethod
    async def find(cls, player: Player, address: Address) -> "OwnGame":
        return own_game(player)

    @property
    def needs_ending_in_play(self) -> bool:
        return self.is_contest

    @property
    def is_open(self) -> bool:
        return is_open(self.save.origin, self.player.now)

    @property
    def is_played_here(self) -> bool:
        return is_recent(self.player.stored.played_here_at, self.player.now)

    async def note_shown_in_chat(self) -> None:
        await saves.note_seen(self.player)

    def why_not(self, verb: Verb) -> RefusedError | None:
        if verb is Verb.AUTOPLAY and self.fixed_autoplay:
            return RefusedError("fixed_autoplay", mode=self.save.autoplay)
        return RefusedError("secret") if verb is Verb.REPLAY and self.is_open else None

    def actions(self, facts: OwnFacts) -> list[Offer]:
        offers = dict(USUAL)
        if self.save.par is None:
            # Only a game with a par is known to have a position that can be won.
            del offers["rescue"]
        if not facts.game_waiting:
            del offers["return"]
            if facts.way_back:
                offers["resume"] = Offer("resume", "resume")
        return list(offers.values())

    def ways_on(self, facts: OwnFacts) -> list[Offer]:
        """What to offer once the cards can move no further, the likeliest first."""
        new = new_deal(self.save.variant, facts.level)
        if facts.game_waiting:
            first = [replace(USUAL["return"], phases=ENDED)]
            later = [replace(new, minor=True)]
        else:
            first, later = [new], []
        challenge = Offer("next_challenge", "challenge this", WON, minor=True)
        return [
            *first,
            *USUAL_WAYS_ON,
            *self.dailies(facts),
            *later,
            Offer("journey", "journey", WON, minor=True),
            NEXT_PUZZLE,
            DAYS_PUZZLE,
            *([challenge] if facts.ending.can_challenge else []),
        ]

    def dailies(self, facts: OwnFacts) -> list[Offer]:
        """Today's names its game, because opening a daily starts its clock."""
        game, ending = facts.daily, facts.ending
        today = Offer("daily", f"daily {game.key}", WON, minor=True, label_facts={"game": game})
        missed = Offer("keep_streak", "daily yesterday", WON, minor=True)
        return [today] * ending.daily_waits + [missed] * ending.can_keep_streak

    async def spelt_out_moves(self) -> int:
        """How many of its moves auto-play would have made for someone who is dealt these cards."""
        return 0

    def warnings(self) -> Mapping[str, str]:
        return {}

    async def ending(self) -> Ending:
        player, save, found = self.player, self.save, Ending()
        if save.status is Status.WON:
            async with player.database.read() as tx:
                daily_waits = not await attempts.has_daily(tx, player.id, player.today)
                made_up = await streaks.day_made_up_by(tx, save)
                streak = await streaks.of_dailies(tx, player.id)
            found = Ending(
                daily_waits=daily_waits,
                kept_streak=made_up is not None,
                can_keep_streak=streak.kept_by(day_after(player.today, -1)) > 0,
            )
        if self.starts_from_deal and not (save.status is Status.PLAYING or self.is_open):
            start = await player.start_of(save)
            found = replace(found, rating=await dealing.rating(player, start, save.autoplay))
        if found.rating:
            await levels.note(player.resources, save, found.rating)
        if save.status is Status.WON:
            found = replace(found, news=await news_of(player, save))
        return found

    async def view(self, verdict: Verdict | None = None, *, with_menu: bool = False) -> OwnView:
        """It raises no StoreError, since the move is saved by now: what is unread is left out."""
        player, stored, game = self.player, self.player.stored, self.player.see(self.save)
        cards = replace(self.cards, verdict=verdict or await self._running_verdict())
        offers_way_back = with_menu or cards.phase in ENDED or not game.recorded
        ending = Ending()
        if self.needs_ending_in_play or not game.playing:
            with suppress(StoreError):
                ending = await self.ending()
        facts = OwnFacts(
            game,
            self.is_contest,
            daily=servers.featured_game(stored.server) if stored.server else player.variant,
            way_back=await saves.way_back(player) if offers_way_back else None,
            first=not (stored.has_other_attempts or game.started or player.preferences.taught),
            level=_level_to_keep(player),
            has_table=player.has_table,
            can_launch=player.can_launch,
            ending=ending,
        )
        actions = self.permitted(self.actions(facts))
        # The page may reach an ending by itself, and so always gets them.
        at_end = cards.phase in ENDED or player.caller.at_table
        ways_on = self.permitted(self.ways_on(facts)) if at_end else []
        about = self.kind, self.address, player.id, game.private
        return BoardView(*about, cards, facts, actions, ways_on, self.warnings())

    async def _running_verdict(self) -> Verdict | None:
        """The setting is silent on open cards, so that it cannot help by accident."""
        player, save = self.player, self.save
        wanted = player.preferences[VERDICT] and save.status is Status.PLAYING
        if not wanted or self.is_open or self.move_limit:
            return None
        if save.line:
            return Verdict.WINNABLE
        pool = player.resources.solver_pool
        verdict = await pool.quick_verdict(player.id, save.position, save.autoplay)
        # Only a move made in another mode can save a game that eager auto-play loses at the deal.
        stays_lost = save.autoplay is not AutoPlay.EAGER or not save.moves
        if verdict is Verdict.UNKNOWN and save.par is None and stays_lost:
            with suppress(StoreError):
                at_deal = await dealing.assess(player, await player.start_of(save), save.autoplay)
                return Verdict.LOST if at_deal and at_deal.verdict is Verdict.LOST else verdict
        return verdict


USUAL_WAYS_ON = (
    USUAL["resume"],
    replace(USUAL["share"], phases=WON),
    replace(USUAL["review"], phases=STUCK),
    replace(USUAL["restart"], phases=STUCK),
)


def new_deal(variant: Variant, level: str) -> Offer:
    fewer = f"{variant.cells} cells" if variant.cells < MOST_CELLS else ""
    fewer = fewer if dealing.has_winnable_deals(variant) else ""
    return Offer("new", " ".join(filter(None, ["new", fewer, level])), ENDED)


def policy_of(kind: str) -> type[OwnGame]:
    return _BY_KIND[kind]


def own_game(player: Player, save: Save | None = None) -> OwnGame:
    """That game of the player's, or else their current one."""
    save = save or player.save()
    return policy_of(save.origin.kind)(player, save)


def _level_to_keep(player: Player) -> str:
    level, rules = player.preferences.last_level, player.own_rules
    possible = level and level in {"any", *levels_for(rules, player.autoplay_for(rules))}
    return level if possible else ""
