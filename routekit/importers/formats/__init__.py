"""From a source to a catalogue. One file or folder a format."""
