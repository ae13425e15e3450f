"""Queries by subject, each an async function of a transaction, and no game policy. Internal.

It decides nothing, but its queries do filter: by a win before the closing time, by help, by a void,
and by a contest's stage.
"""
