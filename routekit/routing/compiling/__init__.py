"""From a table to what the stages need of it, made once and cached."""
