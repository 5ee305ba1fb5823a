"""What every traced method returns."""


class Trace:
    """The record of one run of a method. In a notebook, it shows its player."""
