"""An evaluation report, written out for each of its readers."""
