"""The stories of whole analyses, mostly borrowed from those of their stages."""
