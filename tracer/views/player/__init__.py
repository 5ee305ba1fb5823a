"""The player: a story in the browser, with or without a kernel behind it."""
