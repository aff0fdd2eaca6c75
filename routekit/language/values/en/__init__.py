"""English values. The files mirror those of `zh`."""
