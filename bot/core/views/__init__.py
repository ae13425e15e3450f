"""How games, races and refusals are put to players."""
