"""The messages of races and challenges."""
