"""Read tables and matrices from files, as people save or type them."""
