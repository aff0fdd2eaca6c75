"""The `memory` handler."""
