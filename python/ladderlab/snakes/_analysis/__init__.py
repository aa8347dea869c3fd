"""Exact answers, without sampling."""

__all__: list[str] = []
