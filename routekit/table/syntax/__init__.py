"""From YAML and JSON text to values, with the line of each and the slips that people make."""
