"""Who may do and see what, and what counts. Typed values in and out: no words or buttons."""
