"""Strokes and pictures become MNIST-like 28 × 28 images."""
