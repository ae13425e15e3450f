"""A player's games: starting them, moving, importing and sharing."""
