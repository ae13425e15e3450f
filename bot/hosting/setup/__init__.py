"""`freecell-bot setup`, which takes a first host from nothing to a working bot."""
