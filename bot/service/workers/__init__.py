"""Work that would stall the event loop, and the limits that share it out fairly.

Searches and slow jobs such as imports each have two threads, of which a player uses one at a time.
Boards are drawn in one child process, and replays in another.
"""
