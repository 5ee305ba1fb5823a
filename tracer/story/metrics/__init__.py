"""The story of a matrix of distances, and the worked formula of each metric."""
