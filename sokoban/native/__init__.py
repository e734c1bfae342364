"""Bit sets, memory, hash tables and priority queues. They know no puzzle."""
