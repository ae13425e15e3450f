"""Commands for races and challenges."""
