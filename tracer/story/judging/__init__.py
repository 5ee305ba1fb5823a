"""The stories of judging and describing a result."""
