"""Tools and intents that people already have, brought into a route table."""
