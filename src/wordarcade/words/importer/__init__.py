"""Import of users' word lists. `word_file` is the entry point, and `parsing` outlines the stages."""
