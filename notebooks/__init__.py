"""The lessons, which `tracer lab` copies into a working folder."""
