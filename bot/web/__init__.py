"""The front in a browser: the table. All of it is internal, its protocol too."""
