"""Replies from the service's values: words, buttons and pictures."""
