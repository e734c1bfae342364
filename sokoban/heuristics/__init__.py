"""Lower bounds on the pushes that a position needs."""
