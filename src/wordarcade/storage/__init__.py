"""SQL repositories, migrations, and the SQLite and PostgreSQL back ends."""
