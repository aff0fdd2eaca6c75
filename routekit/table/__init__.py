"""Reading, checking and editing a route table."""
