"""The small languages within a route's fields: JSON Schema, patterns and templates."""
