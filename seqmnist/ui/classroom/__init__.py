"""The parts of the teacher's Class page."""
