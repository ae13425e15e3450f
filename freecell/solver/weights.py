"""Tuned weights."""

from freecell.solver.kernel.layout import Weights

START = Weights(20, 16, 4, 16, 12, 16, 8, 8, 8, 8, 4, 2, 4, 3, 16, 16, 24, 1, 12, 32, 2)
