"""The parts of a window that know no puzzle. Nothing here imports the rest of the viewer."""
