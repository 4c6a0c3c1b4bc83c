"""The cells' equations in NumPy, the trace of a reading, and analyses of it."""
