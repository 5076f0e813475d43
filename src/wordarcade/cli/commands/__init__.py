"""One `run_*_command(options)` function for each command. A command raises `CommandError` to exit with status 1."""
