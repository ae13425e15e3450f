"""Hints, the review and the tutorial."""
