"""Read files, check input once, transform it and compute distances."""
