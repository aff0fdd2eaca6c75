"""Values as people say them, and what the words around them mean. `scan.py` is the way in."""
