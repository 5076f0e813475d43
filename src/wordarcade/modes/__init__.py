"""Game modes: the ways in which a game can be played, and the run loop that plays all of them."""
