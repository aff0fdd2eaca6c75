"""The cascade that turns a request into a decision."""
