"""Messages, slash commands and taps, from their arrival to their answer."""
