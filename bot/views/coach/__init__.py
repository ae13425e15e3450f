"""Hints, the review, the tutorial and the rules."""
