"""One small interface to a database, and the two engines behind it."""
