"""The one model of the cards in front of a player, and what may be done with them."""
