"""The daily's results, leaderboards and posts."""
