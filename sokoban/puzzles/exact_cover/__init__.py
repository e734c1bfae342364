"""Exact cover, to which both kinds of puzzle are reduced."""
