"""The story of an agglomeration: step 0 is the start, and step i is level i."""
