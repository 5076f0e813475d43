"""The word-list service: selecting secrets, accepting guesses, finding candidate words, and the solver."""
