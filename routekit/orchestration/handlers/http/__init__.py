"""The `http` handler."""
