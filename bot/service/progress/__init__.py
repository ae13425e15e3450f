"""What a player's games add up to. All of it is worked out from the stored games."""
