"""The per-user cache, and careful reading and writing of files."""
