"""From failing cases to the few changes of a table that would mend most of them."""
