"""Chinese values. The files mirror those of `en`."""
