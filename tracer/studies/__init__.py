"""Whole analyses, from a raw table to described clusters, composed of the layers above."""
