"""Limits, progress, batches, journals and clusters. They know no puzzle."""
