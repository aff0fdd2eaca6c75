"""The HTTP API: each endpoint parses, calls and renders."""
