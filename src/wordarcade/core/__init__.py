"""The game rules, as immutable values. There is no I/O: words, randomness and the date are passed in."""
