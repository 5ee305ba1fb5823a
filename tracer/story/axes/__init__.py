"""The stories of principal axes: from the table to the map."""
