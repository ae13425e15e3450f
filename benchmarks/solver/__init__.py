"""The solver's figures, and the tuner of its weights. See benchmarks/README.md."""
