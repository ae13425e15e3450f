"""Queries by subject, each an async function of a transaction, and no game policy. Internal."""
