"""Another program's documents, names, schemas and secrets, made fit for a table."""
