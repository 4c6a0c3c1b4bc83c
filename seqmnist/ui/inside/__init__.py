"""The views of the Inside page. Each is a function of one `Subject`."""
