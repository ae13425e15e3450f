"""The SQLite store, and the only place with SQL. Internal."""
