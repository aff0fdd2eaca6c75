"""What is wrong with a table that loads: conflicts, weak descriptions, risks and typing slips."""
