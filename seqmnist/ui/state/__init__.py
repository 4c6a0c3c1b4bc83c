"""What a session knows, whichever page it is on."""
