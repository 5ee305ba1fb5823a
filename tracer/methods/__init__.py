"""The arithmetic of each method, recorded step by step. No words and no colours."""
