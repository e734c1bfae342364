"""Singles, intersections, subsets, trial and brute force, at every size."""
