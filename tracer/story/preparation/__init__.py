"""The stories of checking and of preparing variables."""
