"""The bot, with a solver whose hints never come."""

import time

from bot.cli import main
from freecell import solver

if __name__ == "__main__":
    solver.solve = lambda *_, **__: time.sleep(600)
    main()
