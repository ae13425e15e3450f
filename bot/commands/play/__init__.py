"""Commands that deal, move, import and share."""
