"""What the bot does without a command."""
