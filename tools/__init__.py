"""The tasks behind `dev.py`. They need only the standard library."""
