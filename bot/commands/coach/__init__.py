"""Commands that teach and advise."""
