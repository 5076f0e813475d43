"""The owner's operations on a whole database: backup, restore, erasure and status."""
