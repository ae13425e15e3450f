"""Whether a win is the best yet on its numbered deal."""

from dataclasses import dataclass

from bot.service.player import Player
from data import attempts
from data.records import Kind, Save


@dataclass(frozen=True, slots=True)
class Bests:
    """The fewest moves that this win has beaten: the player's own, and anyone's in the server."""

    own: int | None = None
    server: int | None = None


async def bests_beaten(player: Player, won: Save) -> Bests:
    """Only wins without help compete, and only on a deal that the player may know the number of."""
    if won.origin.kind is not Kind.CASUAL or won.origin.deal is None or won.helped:
        return Bests()
    async with player.database.read() as tx:
        fewest = await attempts.fewest_moves_on(tx, won, player.caller.server)
    earlier = [fewest.pop(player.id, None)]
    if won.result and won.result.moves != won.moves:
        earlier.append(won.result.moves)
    own = min(filter(None, earlier), default=None)
    rivals = min(fewest.values(), default=None)
    if (won.result and won.result.fewest_moves < won.moves) or (own and own < won.moves):
        return Bests()
    beats_own = own if own and won.moves < own else None
    beats_rivals = rivals and won.moves < rivals and (own is None or beats_own)
    return Bests(beats_own, min(rivals, own or rivals) if rivals and beats_rivals else None)
