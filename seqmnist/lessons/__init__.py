"""Lessons: their files, their challenges, and the results that come with them."""
