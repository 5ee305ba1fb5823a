"""k-means: assign each row to its nearest centre, move each centre to its rows, repeat."""
