"""Streamlit widgets, the player and the live chart."""
