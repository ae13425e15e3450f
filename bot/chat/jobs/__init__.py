"""What the bot does without a command.

A write publishes its events after its commit. The jobs wake on an event or a deadline, read from
the database what is due, and claim each message there before they send it. Events stay in their
process, so the jobs also look every hour, every 15 seconds where other processes have some of the
shards, and every 3 seconds during a race.
"""
