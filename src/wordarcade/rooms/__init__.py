"""Rooms: their models, repository, service, game modes, screens and CSV export."""
