"""Starting, watching and checking the bot, for whoever runs it."""
