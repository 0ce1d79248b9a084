"""The database: where it is, its sessions, its migrations and its backups."""
