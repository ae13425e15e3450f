"""One declaration for each command, the parser, and which chat messages are for the bot."""
