"""What a user calls to see a trace: each joins a story to a view."""
