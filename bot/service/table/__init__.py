"""What the table in a browser needs besides the commands."""
