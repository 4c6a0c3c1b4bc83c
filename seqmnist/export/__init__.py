"""Runs as files to take home: Keras models, scripts, tables, and the run itself."""
