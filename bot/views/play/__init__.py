"""The board, its controls, and what is said when a game begins and ends."""
