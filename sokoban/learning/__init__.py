"""Games as arrays, what is known of their positions, and labels. None of it needs Gymnasium."""
