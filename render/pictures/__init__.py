"""One module for each picture that the bot sends, put together from `render.parts`."""
