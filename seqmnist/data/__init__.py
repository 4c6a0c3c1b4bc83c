"""MNIST, and the digits that are generated or distorted to go with it."""
