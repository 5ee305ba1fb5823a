"""The sandbox: a player whose data and method can be changed by hand."""
