"""Checks of a host's set-up, each with how to mend it."""
