"""Turns a player and a command into a reply, and knows nothing of Discord."""
