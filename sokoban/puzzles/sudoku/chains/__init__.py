"""Chains, loops, almost locked sets, Kraken fish, and forcing chains and nets."""
