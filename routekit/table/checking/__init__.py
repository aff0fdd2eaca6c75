"""The faults of a table: against the schema, between routes, and in handlers and plans."""
