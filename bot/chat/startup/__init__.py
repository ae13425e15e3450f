"""Logging in, and telling Discord what the bot offers."""
