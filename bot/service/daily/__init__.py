"""The daily: its deal, standings, posts and reminders."""
