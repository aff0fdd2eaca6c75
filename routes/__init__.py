"""Makes this folder a package, so that the table can name `routes.handlers.…`."""
