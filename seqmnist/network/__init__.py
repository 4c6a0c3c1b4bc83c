"""A stack of cells in NumPy: its weights, the trace of a reading, and analyses of it."""
