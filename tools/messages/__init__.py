"""Maintenance of the translation catalogs."""
