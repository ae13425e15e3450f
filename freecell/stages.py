"""The journey's stages, as `python -m scripts.choose_stages` printed them.

Players' stars are stored by a stage's number, so a released stage never changes.
"""

from functools import cache
from typing import NamedTuple

from freecell.variants import FREECELL, HALFCELL, VARIANTS, Variant


class Stage(NamedTuple):
    """It is played under its game's default auto-play."""

    number: int
    chapter: str
    variant: Variant
    deal: int
    par: int


def _chapter(key: str, cells: int, deals: str) -> list[tuple[str, int, int, int]]:
    """Each of `deals` is a deal's number and its par."""
    pairs = (each.split(":") for each in deals.split())
    return [(key, cells, int(deal), int(par)) for deal, par in pairs]


# fmt: off
_CHAPTERS = {
  FREECELL.key: (
      _chapter("aces", 4, "224:23 251:25 378:25 58:25 460:26 462:27 220:27 434:28 536:28 545:28"),
      _chapter("runs", 4, "689:24 529:26 405:26 77:29 186:30 507:30 51:31 688:31 274:32 99:36"),
      _chapter("cells", 4, "506:24 46:25 18:28 217:28 262:28 65:29 28:29 321:29 683:32 112:33"),
      _chapter("column", 4, "60:26 531:26 80:28 286:29 452:29 664:30 52:31 214:31 650:33 222:34"),
      _chapter("buried", 4, "69:30 296:32 23:33 498:35 619:35 646:36 658:37 393:38 175:39 673:40"),
      _chapter("kings", 4, "320:30 261:32 57:35 527:35 622:35 400:36 674:37 590:38 92:39 110:40"),
      _chapter("three", 3, "620:24 199:28 329:28 232:29 576:32 188:32 101:33 483:35 48:36 337:38"),
      _chapter("two", 2, "386:29 550:30 300:31 449:31 146:31 424:32 655:32 156:33 280:33 345:36"),
      _chapter("one", 1, "166:31 569:35 601:37 678:37 360:38 556:38 2:38 365:41 480:42 414:45"),
      _chapter("famous", 4, "169:45 454:48 178:38 1689:39 6182:42 617:39 1025:47 10692:46 26576:45 1941:35"),
  ),
  HALFCELL.key: (
      _chapter("piles", 4, "311:10 274:11 93:12 426:12 468:12 680:12 31:13 195:13 340:13 413:13"),
      _chapter("twins", 4, "238:10 264:14 356:14 249:16 563:16 355:16 344:18 452:18 303:21 122:21"),
      _chapter("space", 4, "506:16 676:18 80:20 210:20 629:22 292:23 469:23 32:24 518:24 112:24"),
      _chapter("half_two", 2, "417:14 448:14 495:15 240:16 331:16 492:17 97:17 184:23 232:24 60:25"),
      _chapter("half_one", 1, "424:14 109:16 531:17 113:18 8:20 300:21 460:22 7:25 185:26 118:29"),
  ),
}
# fmt: on
JOURNEYS = tuple(_CHAPTERS)


@cache
def stages_of(game: str) -> tuple[Stage, ...]:
    """Empty for a game that has no journey."""
    rows = (row for chapter in _CHAPTERS.get(game, ()) for row in chapter)
    return tuple(
        Stage(number, key, VARIANTS[game].with_cells(cells), deal, par)
        for number, (key, cells, deal, par) in enumerate(rows, 1)
    )
