"""A folder for each page, the widgets that they share, and the session's state."""
