"""Races and challenges, and what they have in common with the daily."""
