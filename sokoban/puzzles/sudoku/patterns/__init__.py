"""Techniques that match a fixed pattern: fish, wings, rectangles, colours. For 9x9 only."""
