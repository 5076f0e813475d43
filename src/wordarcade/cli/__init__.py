"""The command line: its parser, its commands, and the construction of the application."""
