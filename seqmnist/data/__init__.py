"""MNIST, generated digits, and the batches that training sees."""
