"""Judge partitions and trees."""
