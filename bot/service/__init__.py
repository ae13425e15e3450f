"""Who may do and see what, and what counts. Typed values in and out: no words or buttons.

Where the rules live:

- Whether cards, a deal's number or coaching may be had: `visibility.py`
- Allowed channels, and Manage Server: `servers.py`
- Which game is current, the list of games, and the way back: `saves.py`
- What ends or keeps a streak: `streaks.py`
- When a game's clock runs: `clocks.py`
- What play asks of a contest: `kinds/contests.py`
- Whether a contest's cards were played elsewhere: `contests/same_cards.py`
- Ranks, points and champions: `daily/standings.py`
- What a manager may see and rule on: `daily/rulings.py`
- When the morning post is due: `daily/schedule.py`
- Which puzzle comes next, and the day's: `puzzles/`
- Who may do what on a shared board: `kinds/shared.py`
- What a move cost, and which stretches a review blames: `coach/move_costs.py`, `coach/stretches.py`
- Who is signed in at the table, and what becomes of waiting moves: `table/sign_ins.py`,
  `table/queued.py`, `table/placing.py`
- Who is in an Activity, and whose game they may watch: `table/company.py`, `kinds/watched.py`
- What others see of a game: `play/sharing.py`
- An event's terms and life: `contests/events.py`
- Stars, skill and badges: `progress/`
"""
