"""The `command` and `python` handlers, and the limited processes that they run in."""
