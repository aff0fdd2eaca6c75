"""Traces: how they are written, kept, read, summed up and sent on."""
