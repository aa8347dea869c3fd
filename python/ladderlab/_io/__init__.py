"""Bytes to values and back: board files, word lists and saves."""
