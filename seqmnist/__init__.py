"""Train a recurrent network on handwritten digits and watch it read."""
