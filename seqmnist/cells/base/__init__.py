"""What cells are made from."""
