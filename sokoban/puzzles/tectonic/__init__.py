"""Tectonic (Suguru): blocks of n cells hold 1 to n, and cells that touch differ."""
