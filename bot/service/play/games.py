"""Starting, leaving and going back to games."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.service import dealing, saves
from bot.service.boards.actions import Verb
from bot.service.boards.own import own_game
from bot.service.errors import RefusedError
from bot.service.player import Player, change_preferences
from bot.settings import LEVEL
from data import attempts, games
from data.errors import StoreError
from data.records import Kind, Origin, Save, Status
from freecell.deals import deal
from freecell.game import Game, spelt_out
from freecell.position import Position
from freecell.solver import Verdict
from freecell.solver.difficulty import Level, levels_for
from freecell.variants import VARIANTS, AutoPlay, Variant


@dataclass(frozen=True, slots=True)
class Begun:
    """What to say of a new game, which is now the player's current one."""

    verdict: Verdict = Verdict.WINNABLE
    only_eager_loses: bool = False
    level: Level | None = None
    # The player's usual level, where there is no such deal with these cells.
    level_dropped: Level | None = None


async def new(
    player: Player,
    variant: Variant,
    number: int | None = None,
    mode: AutoPlay | None = None,
    level: str | None = None,
) -> Begun:
    """`level` is one of the setting's values, and the player's own if None."""
    mode = mode or player.autoplay_for(variant)
    player.charge()
    if number is None:
        begun = await _begin_random(player, variant, mode, level)
    elif level in set(Level):
        raise RefusedError("level_and_number")
    else:
        game = Game.begin(deal(number, variant), mode)
        begun = await begin_unchecked(player, Origin(Kind.CASUAL, variant, number), game, mode)
    if (level or "") != player.preferences.last_level:
        # The game is dealt by now, so this is no reason to refuse.
        with suppress(StoreError):
            await player.prefer({"last_level": level})
    return begun


async def _begin_random(
    player: Player, variant: Variant, mode: AutoPlay, level: str | None
) -> Begun:
    """A player's very first deal is an easy one, unless they choose otherwise."""
    usual = player.preferences[LEVEL]
    usual = Level.EASY if usual == "any" and player.saved is None else usual
    wanted = next((each for each in levels_for(variant, mode) if each == (level or usual)), None)
    if level in set(Level) and wanted is None:
        raise RefusedError("level_needs_cells", game=variant)
    number, par = await dealing.random_deal(player, variant, mode, wanted)
    game = Game.begin(deal(number, variant), mode)
    await saves.begin(player, Origin(Kind.CASUAL, variant, number), game, mode, par)
    dropped = player.preferences[LEVEL] if wanted is None and level is None else "any"
    return Begun(level=wanted, level_dropped=None if dropped == "any" else Level(dropped))


async def begin_unchecked(player: Player, origin: Origin, game: Game, mode: AutoPlay) -> Begun:
    """Begin with cards that the player chose, which may be lost. The caller charges for it."""
    solution = await dealing.assess(player, game.start, mode)
    verdict = solution.verdict if solution else Verdict.UNKNOWN
    only_eager = verdict is Verdict.LOST and await dealing.only_eager_loses(
        player, game.start, mode
    )
    par = dealing.par_of(solution)
    # An import may spell out the cards that auto-play sends, which then count as moves.
    await saves.begin(player, origin, game, mode, par and par + len(spelt_out(game, mode)))
    return Begun(verdict, only_eager)


async def resume(player: Player) -> bool:
    """Go back, unless this game is resigned. Return whether a resignation was taken back."""
    if not (isinstance(player.saved, Save) and player.saved.status is Status.RESIGNED):
        if not await saves.go_back(player):
            raise RefusedError("nothing_to_resume")
        # Giving up a contest is news to rivals, so merely going back to it takes nothing back.
        if player.save().status is not Status.RESIGNED or own_game(player).is_contest:
            return False
    game = own_game(player)
    await game.set_status(Status.PLAYING)
    # Once a contest has closed, its result stands, and play only goes on for fun.
    return game.is_open or not game.is_contest


async def games_won(player: Player) -> set[str]:
    """The keys of the games that the player has ever won; none if that cannot be read."""
    with suppress(StoreError):
        async with player.database.read() as tx:
            return {key for key in VARIANTS if await attempts.has_won(tx, player.id, key)}
    return set()


async def earlier_position(player: Player, game: int, number: int) -> tuple[Position, bool] | None:
    """A recorded position of one of the player's own games, and whether it is private."""
    async with player.database.read() as tx:
        save = await games.find(tx, game)
        if save is None:
            return None
        private = player.see(save).private
        if number > save.recorded:
            return None
        return (await games.step(tx, save, number)).position, private


async def set_autoplay(player: Player, mode: AutoPlay) -> None:
    """For the current game from its next move, and for later games of its variant."""
    preference = {"autoplay": {player.variant.key: mode.value}}
    save = player.saved
    if isinstance(save, Save):
        own_game(player).require(Verb.AUTOPLAY)
    if not isinstance(save, Save) or mode is save.autoplay:
        await player.prefer(preference)
        return
    par = save.par
    if save.status is not Status.WON:
        player.charge()
        par = await dealing.find_par(player, await player.start_of(save), mode)
        # Turning auto-play off before the last move must not buy an easier par.
        if save.recorded and save.par is not None:
            par = min(save.par, par or save.par)
    async with player.database.write() as tx:
        chosen = await change_preferences(tx, player.id, preference)
        # The hinted line held only for the old mode.
        save = await games.update(tx, replace(save, autoplay=mode, par=par, line=()))
    player.preferences, player.saved = chosen, save
