"""Strokes and pictures become MNIST-like images: 28 × 28, or 28 high and any length."""
