"""Boards made from a teacher's list."""
