"""What the player shows, described for the browser: in the app, one file or a notebook."""
