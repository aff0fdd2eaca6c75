"""The places where a text may give a value, less those that it rules out."""
