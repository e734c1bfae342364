"""The compiled searches. Each runs in slices and knows nothing of threads or time."""
