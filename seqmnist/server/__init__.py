"""The web server around the pages: its lifetime, its door, its routes, and who is in a class."""
