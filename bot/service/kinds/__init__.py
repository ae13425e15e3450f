"""The kinds of play. Each is a `Board`, and nothing outside it asks which kind a board is."""
