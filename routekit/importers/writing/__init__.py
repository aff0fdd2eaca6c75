"""From a catalogue to a table's file, keeping what people have edited there."""
