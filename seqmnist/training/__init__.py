"""Training in TensorFlow. Only worker processes import the modules that use it."""
