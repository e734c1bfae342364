"""The text forms of a tectonic."""
