"""The pictures of Hangman and UFO, in three sizes, and their animations."""
