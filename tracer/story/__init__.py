"""Turn recorded steps into sentences, formulas, tables and marks, all as data."""
