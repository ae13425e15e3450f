"""The words around a game."""
