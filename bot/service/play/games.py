"""Starting, leaving and going back to games."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.service import dealing, saves
from bot.service.contests.contest import contest_of
from bot.service.errors import RefusedError
from bot.service.play import changes, moves
from bot.service.player import Player, change_preferences
from bot.service.visibility import has_fixed_autoplay
from bot.service.workers.limits import DEAL_IN_MOVES
from bot.settings import LEVEL
from data import attempts, games, players
from data.errors import StoreError
from data.records import Kind, Origin, Save, Status
from freecell.deals import deal
from freecell.game import Game, spelt_out
from freecell.solver import Verdict
from freecell.solver.difficulty import Level, levels_for
from freecell.variants import AutoPlay, Variant


@dataclass(frozen=True, slots=True)
class Begun:
    """What to say of a new game, which is now the player's current one."""

    verdict: Verdict = Verdict.WINNABLE
    only_eager_loses: bool = False
    level: Level | None = None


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
    return Begun(level=wanted)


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


async def restart(player: Player) -> None:
    """A fresh game in the same attempt, whose hints and undos stay.

    A puzzle only goes back to its start, or each try would be a line in the list of games.
    """
    left = player.save()
    if left.origin.kind is Kind.PUZZLE:
        await moves.go_to(player, left, 0)
        return
    player.charge_storage(DEAL_IN_MOVES)
    start, par = await player.start_of(left), left.par
    if not contest_of(left.origin):
        # The mode may have changed since the deal, and par with it.
        par = await dealing.find_par(player, start, left.autoplay)
    async with changes.changing(player, left.origin) as change:
        tx, game = change.tx, Game.begin(start, left.autoplay)
        await players.lock(tx, player.id)
        await games.hold(tx, left)
        await attempts.add_undos(tx, left.attempt, left.moves)
        # The clock runs on until the attempt's first win.
        running = (None, changes.touched(player, left, change.now).clock.seconds)
        clock = (change.now, 0.0) if left.result else running
        save = await games.add(tx, left.attempt, game, left.autoplay, par, *clock)
        save = await changes.follow_up(change, await saves.make_current(tx, save, change.now))
    await player.reload(save)


async def resign(player: Player) -> None:
    save = player.save_in_play()
    over_a_win = await moves.leads_to_a_win(player, save)
    if over_a_win:
        player.charge_storage(DEAL_IN_MOVES + save.moves)
    async with changes.changing(player, save.origin) as change:
        await players.lock(change.tx, player.id)
        if over_a_win:
            save = await moves.branch_off(change, save, change.now)
        save = replace(changes.touched(player, save, change.now), status=Status.RESIGNED)
        save = await changes.follow_up(change, await games.update(change.tx, save))
    await player.reload(save)


async def resume(player: Player) -> bool:
    """Go back, unless this game is resigned. Return whether a resignation was taken back."""
    if not (isinstance(player.saved, Save) and player.saved.status is Status.RESIGNED):
        if not await saves.go_back(player):
            raise RefusedError("nothing_to_resume")
        # Giving up a contest is news to rivals, so merely going back to it takes nothing back.
        if player.save().status is not Status.RESIGNED or player.game().is_contest:
            return False
    save = player.save()
    async with changes.changing(player, save.origin) as change:
        await players.lock(change.tx, player.id)
        save = replace(changes.touched(player, save, change.now), status=Status.PLAYING)
        save = await changes.follow_up(change, await games.update(change.tx, save))
    await player.reload(save)
    # Once a contest has closed, its result stands, and play only goes on for fun.
    return player.game().open or not player.game().is_contest


async def set_autoplay(player: Player, mode: AutoPlay) -> None:
    """For the current game from its next move, and for later games of its variant."""
    preference = {"autoplay": {player.variant.key: mode.value}}
    save = player.saved
    if not isinstance(save, Save) or (
        mode is save.autoplay and not has_fixed_autoplay(save.origin)
    ):
        await player.prefer(preference)
        return
    if has_fixed_autoplay(save.origin):
        raise RefusedError("fixed_autoplay", mode=save.autoplay)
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
