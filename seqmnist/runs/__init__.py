"""Stored runs, and the scheduler that trains them slice by slice."""
