"""The ways to write moves."""
