"""The metrics: one class for each family, holding the operands from which it measures."""
