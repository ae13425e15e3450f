"""What the table in a browser needs besides the commands.

- The page stores in IndexedDB, with strict durability. Chromium writes `localStorage` to disk up to
  70 seconds late.
- An action is named by a random *visit* and a count. The write that stores it also stores that
  *receipt*, so a repeat is recognised after any crash or sign-out.
- A message names its game by a random key, since a restore hands row numbers out again. It holds
  the cards and the whole line on which its actions were made. The server applies them only to a
  game that stands at that line, and makes one if there is none. Stats count attempts, so a second
  game of one attempt adds nothing to them.
- An action is dated by its age, since the device's clock may be wrong. A deal or restart becomes
  the current game only if the player has chosen or played nothing since.
- The page carries a game's clock on while the cards are visible. A contest is timed and ranked by
  the server's clock alone.
- A page cannot be made to report its undos, so a changed page could hide them.
"""
