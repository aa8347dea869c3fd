"""Exact answers, without sampling."""
