"""Positions to win in a few moves: a player's own, and the day's."""
