"""The compiled search. `layout` describes its data and `entry` is the way in."""
