"""The user's own data: read from files, collected on Teach, split, and kept for runs."""
