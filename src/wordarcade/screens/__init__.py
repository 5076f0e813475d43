"""The main menu, the screens that it leads to, and the outermost flow of a terminal and of a connection."""
