"""Limits, progress, batches, journals, clusters, files and text. They know no puzzle."""
