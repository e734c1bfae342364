"""The techniques that are peculiar to tectonic."""
