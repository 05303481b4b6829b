"""The running site as a whole: server, home page, status, backups."""
