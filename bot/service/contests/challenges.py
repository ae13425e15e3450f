"""Challenges: offering and taking up one, how it is decided, and what may be seen of it.

Each function that is given a challenge and a `Change` needs that challenge's lock.
"""

from dataclasses import dataclass, replace

from bot.service import dealing, live, saves, servers
from bot.service.errors import RefusedError
from bot.service.events import AnnouncementAdded, Change
from bot.service.player import Player
from bot.service.resources import Resources
from bot.service.visibility import is_open
from bot.service.workers.limits import CHALLENGE_COST, MOST_CHALLENGES
from bot.settings import CHALLENGES, Preferences
from data import announcements, attempts, challenges, last_played, players, rivals
from data.announcements import Announcement, Occasion
from data.challenges import Challenge, ChallengeOutcome, Challenger, ChallengeStage
from data.engines import Transaction
from data.live_messages import LiveKind, Subject
from data.records import Kind, Origin, Save, Status, Terms
from data.rivals import Score
from freecell.variants import Variant

SECONDS_TO_PLAY = 2 * 24 * 60 * 60


@dataclass(frozen=True, slots=True)
class Entrant:
    player: int
    name: str
    has_seen_cards: bool
    done: bool
    # None until the challenge is decided.
    result: Challenger | None
    may_be_pinged: bool


@dataclass(frozen=True, slots=True)
class VisibleChallenge:
    """What anyone may see: no deal and no result until it is over."""

    id: int
    language: str
    terms: Terms
    # The challenger had won the deal already. Its cards are no secret, so it is in no record.
    friendly: bool
    deal: int | None
    par: int
    invited: int | None
    stage: ChallengeStage
    closes_at: float
    entrants: tuple[Entrant, ...]
    # The first entrant's against the second, so far.
    score: Score
    # Whether this very request made it.
    is_new: bool = False

    @property
    def variant(self) -> Variant:
        return self.terms.variant

    @property
    def winner(self) -> int | None:
        results = (each.result for each in self.entrants if each.result)
        return next((each.player for each in results if each.outcome is ChallengeOutcome.WON), None)


async def note_change(change: Change, save: Save, *, first_win: bool) -> None:
    """The first win is final. A resignation can be taken back until the rival is done."""
    if not is_open(save.origin, change.now):
        return
    challenge = await _locked(change.tx, save.origin.challenge or 0)
    side = challenge.side_of(save.owner) if _is_under_way(challenge) else None
    if side is None or side.status in {Status.WON, save.status}:
        return
    side = replace(side, status=save.status)
    if first_win and (win := save.result):
        side = replace(
            side, moves=win.moves, undos=win.undos, seconds=win.seconds, helped=win.helped
        )
    await challenges.store_side(change.tx, challenge.id, side)
    sides = tuple(side if each.player == side.player else each for each in challenge.sides)
    if len(sides) == 2 and all(each.status is not Status.PLAYING for each in sides):
        await _close(change, replace(challenge, sides=sides))


async def _visible(tx: Transaction, challenge: Challenge) -> VisibleChallenge:
    decided, sides = challenge.stage is ChallengeStage.DECIDED, challenge.sides
    dealt_to = await attempts.in_challenge(tx, challenge.id)
    entrants = [
        Entrant(
            side.player,
            side.name,
            has_seen_cards=side.player in dealt_to,
            done=side.status is not Status.PLAYING,
            result=side if decided else None,
            may_be_pinged=await _accepts_challenges(tx, side.player),
        )
        for side in sides
    ]
    score = Score()
    if decided and len(sides) == 2:
        score = (await rivals.scores(tx, sides[0].player)).get(sides[1].player, score)
    return VisibleChallenge(
        id=challenge.id,
        language=challenge.language,
        terms=challenge.terms,
        friendly=challenge.won_game is not None,
        deal=challenge.deal if decided else None,
        par=challenge.par,
        invited=challenge.invited,
        stage=challenge.stage,
        closes_at=challenge.closes_at,
        entrants=tuple(entrants),
        score=score,
    )


async def _accepts_challenges(tx: Transaction, player: int) -> bool:
    return Preferences(await players.preferences(tx, player))[CHALLENGES]


async def find(resources: Resources, challenge_id: int) -> VisibleChallenge | None:
    async with resources.database.read() as tx:
        challenge = await challenges.find(tx, challenge_id)
        return await _visible(tx, challenge) if challenge else None


async def open_to(player: Player) -> list[VisibleChallenge]:
    """Those that the player is in or invited to, and then those that anyone here may take up."""
    await close_overdue(player.resources)
    async with player.database.read() as tx:
        own = await challenges.open_for(tx, player.id)
        ids = dict.fromkeys([*own, *await challenges.offered_in(tx, player.caller.channel or 0)])
    found = [await find(player.resources, each) for each in list(ids)[: 2 * MOST_CHALLENGES]]
    return list(filter(None, found))


async def offer(
    player: Player,
    terms: Terms | None,
    invited: int | None,
    language: str,
    after: int | None = None,
) -> VisibleChallenge:
    """With no terms, it is on the game that the player has just won, and that win is their side.

    A rematch is `after` an earlier challenge. If the two have one already, that is returned.
    """
    server = player.server().id
    servers.require_posting(player, player.caller.channel or 0)
    if invited == player.id:
        raise RefusedError("challenge_self")
    if not player.preferences[CHALLENGES]:
        raise RefusedError("challenges_off")
    if invited and not await player.caller.is_person_here(invited):
        raise RefusedError("challenge_absent")
    player.charge(CHALLENGE_COST)
    side, won_game = Challenger(player.id, player.caller.name, side=0), None
    if terms:
        number, par = await dealing.deal_on(player, terms)
    elif can_offer_win(player):
        won = player.save()
        terms, won_game = Terms(won.variant, won.autoplay), won.id
        number, par = won.origin.deal or 0, won.par or 0
        figures = won.moves, won.undos, won.seconds or 0
        side = Challenger(player.id, player.caller.name, 0, Status.WON, *figures)
    else:
        raise RefusedError("challenge_needs_win")
    async with player.database.write() as tx:
        if after and invited:
            await tx.lock("challenge", after)
            own, theirs = [
                set(await challenges.open_for(tx, each)) for each in (player.id, invited)
            ]
            if (rematch := max(own & theirs, default=0)) > after:
                return await _visible(tx, await _locked(tx, rematch))
        await players.lock(tx, player.id)
        await _require_room(tx, player, invited)
        closes_at = player.now + SECONDS_TO_PLAY
        new = Challenge(
            id=0,
            server=server,
            channel=player.caller.channel,
            language=language,
            terms=terms,
            deal=number,
            par=par,
            invited=invited,
            stage=ChallengeStage.OFFERED,
            closes_at=closes_at,
            sides=(side,),
            won_game=won_game,
        )
        new = replace(new, id=await challenges.add(tx, new))
        await challenges.store_side(tx, new.id, new.sides[0])
        return replace(await _visible(tx, new), is_new=True)


def can_offer_win(player: Player) -> bool:
    """Whether the current game is a numbered deal of the player's own, won without help."""
    game = player.current_game
    if game is None or not (player.caller.in_server and player.preferences[CHALLENGES]):
        return False
    own = game.origin.kind == Kind.CASUAL and game.par is not None
    return own and game.status is Status.WON and not game.helped


async def _require_room(tx: Transaction, player: Player, invited: int | None) -> None:
    found = [await challenges.find(tx, each) for each in await challenges.open_for(tx, player.id)]
    own = [each for each in found if each and each.sides and each.sides[0].player == player.id]
    if len(own) >= MOST_CHALLENGES:
        raise RefusedError("too_many_challenges", limit=MOST_CHALLENGES)
    if invited is None:
        if {each.id for each in own} & set(
            await challenges.offered_in(tx, player.caller.channel or 0)
        ):
            raise RefusedError("challenge_offered")
    elif not await _accepts_challenges(tx, invited):
        raise RefusedError("challenge_unwanted")
    elif await challenges.has_invited(tx, player.id, invited, player.now):
        raise RefusedError("challenge_asked")


async def enter(player: Player, challenge_id: int) -> None:
    """Take the challenge up if need be, and make the player's game of it their current one."""
    await close_overdue(player.resources)
    async with player.resources.change() as change:
        tx = change.tx
        challenge = await _locked(tx, challenge_id)
        await players.lock(tx, player.id)
        if challenge.won_game and (own := challenge.side_of(player.id)) and own.side == 0:
            raise RefusedError("challenge_played")
        origin = Origin(
            Kind.CHALLENGE,
            challenge.variant,
            challenge.deal,
            closes_at=challenge.closes_at,
            challenge=challenge.id,
        )
        if not await last_played.of_origin(tx, player.id, origin):
            if not _is_under_way(challenge):
                raise RefusedError("challenge_over")
            await _announce(change, challenge, None)
        if challenge.side_of(player.id) is None:
            await _take_up(change, player, challenge)
        save = await saves.game_in_contest(
            tx, player.id, origin, challenge.par, change.now, challenge.terms.autoplay
        )
        save = await saves.make_current(tx, save, change.now)
    await player.reload(save)


async def _take_up(change: Change, player: Player, challenge: Challenge) -> None:
    if challenge.stage is not ChallengeStage.OFFERED:
        raise RefusedError("challenge_taken")
    for_anyone = challenge.invited is None and challenge.channel == player.caller.channel
    if not (for_anyone or challenge.invited == player.id):
        raise RefusedError("challenge_not_yours")
    await challenges.store_side(
        change.tx, challenge.id, Challenger(player.id, player.caller.name, side=1)
    )
    await challenges.update(change.tx, replace(challenge, stage=ChallengeStage.TAKEN, invited=None))
    if for_anyone:
        await _announce(change, challenge, Occasion.CHALLENGE_TAKEN)


async def decline(player: Player, challenge_id: int) -> VisibleChallenge:
    """The invited player may decline until they take it up.

    The challenger may withdraw until then too, but not after a look at the cards: they could
    otherwise keep only the deals that went well.
    """
    async with player.resources.change() as change:
        challenge = await _locked(change.tx, challenge_id)
        declining = challenge.invited == player.id
        if not declining and challenge.side_of(player.id) is None:
            raise RefusedError("challenge_not_yours")
        if not _is_under_way(challenge):
            raise RefusedError("challenge_over")
        dealt_to = await attempts.in_challenge(change.tx, challenge.id)
        if challenge.stage is ChallengeStage.TAKEN or player.id in dealt_to:
            key = (
                "challenge_resign" if challenge.stage is ChallengeStage.TAKEN else "challenge_seen"
            )
            raise RefusedError(key, number=str(challenge.id))
        await _drop(change, challenge, Occasion.CHALLENGE_DECLINED if declining else None)
        dropped = await _visible(change.tx, await _locked(change.tx, challenge_id))
    await player.reload()
    return dropped


async def _locked(tx: Transaction, challenge_id: int) -> Challenge:
    challenge = await challenges.locked(tx, challenge_id)
    if challenge is None:
        raise RefusedError("no_challenge")
    return challenge


async def withdraw(change: Change, player: int) -> None:
    """End the player's open challenges. A rival who has won the cards wins the challenge."""
    for challenge_id in await challenges.open_for(change.tx, player):
        challenge = await _locked(change.tx, challenge_id)
        if not _is_under_way(challenge):
            continue
        rival = next((side for side in challenge.sides if side.player != player), None)
        if rival and rival.status is Status.WON:
            await _close(change, challenge)
        else:
            await _drop(change, challenge, Occasion.CHALLENGE_LAPSED)
    await challenges.clear_invitations(change.tx, player)


async def close_overdue(resources: Resources) -> None:
    async with resources.database.read() as tx:
        overdue = await challenges.open_until(tx, resources.clock())
    for challenge_id in overdue:
        async with resources.change() as change:
            challenge = await _locked(change.tx, challenge_id)
            if _is_under_way(challenge):
                await _close(change, challenge)


async def next_closing(resources: Resources) -> float | None:
    async with resources.database.read() as tx:
        return await challenges.first_closing(tx)


def _is_under_way(challenge: Challenge) -> bool:
    return challenge.stage in {ChallengeStage.OFFERED, ChallengeStage.TAKEN}


def _score(side: Challenger) -> tuple[float, ...]:
    """Lower is better: a win, without help, in fewer moves, then undos, then whole seconds."""
    if side.status is not Status.WON:
        return (2,)
    return side.helped, side.moves, side.undos, round(side.seconds)


def _outcome_of(side: Challenger, rival: Challenger) -> ChallengeOutcome:
    if _score(side) == _score(rival):
        return ChallengeOutcome.DRAWN
    return ChallengeOutcome.WON if _score(side) < _score(rival) else ChallengeOutcome.LOST


async def _announce(change: Change, challenge: Challenge, news: Occasion | None) -> None:
    """The message that offers it is brought up to date, and any news is posted beside it."""
    await live.touch(change, [Subject(LiveKind.OFFER, challenge.id)])
    if news and challenge.server is not None and challenge.channel is not None:
        due = Announcement(news, challenge.id, challenge.server, challenge.channel, change.now)
        await announcements.add(change.tx, due)
        change.events.append(AnnouncementAdded())


async def _close(change: Change, challenge: Challenge) -> None:
    """Decide it as it stands, or drop it if it has only one side or nobody has played."""
    moved = await attempts.in_challenge(change.tx, challenge.id)
    done = any(side.status is not Status.PLAYING for side in challenge.sides)
    if len(challenge.sides) < 2 or not (any(moved.values()) or done):
        await _drop(change, challenge, Occasion.CHALLENGE_LAPSED)
        return
    tx, now = change.tx, change.now
    for side, rival in (challenge.sides, challenge.sides[::-1]):
        await challenges.store_side(
            tx, challenge.id, replace(side, outcome=_outcome_of(side, rival))
        )
    await challenges.update(tx, replace(challenge, stage=ChallengeStage.DECIDED))
    await attempts.close(tx, "challenge", challenge.id, min(now, challenge.closes_at))
    await _announce(change, challenge, Occasion.CHALLENGE_DECIDED)


async def _drop(change: Change, challenge: Challenge, news: Occasion | None) -> None:
    """It counts for nobody, not even in stats, and its cards are no longer secret.

    Only who declined is kept as invited, so that they are not asked again at once.
    """
    tx, now = change.tx, change.now
    invited = challenge.invited if news is Occasion.CHALLENGE_DECLINED else None
    await challenges.update(tx, replace(challenge, stage=ChallengeStage.DROPPED, invited=invited))
    await attempts.close(tx, "challenge", challenge.id, min(now, challenge.closes_at))
    await _announce(change, challenge, news)
