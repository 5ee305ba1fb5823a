"""Agglomerative clustering: join the two closest clusters until only one is left."""
