"""The server's files, read again whenever they change."""
