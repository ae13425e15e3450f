"""The solver's figures, and the tuner of its weights. See docs/solver.md."""
