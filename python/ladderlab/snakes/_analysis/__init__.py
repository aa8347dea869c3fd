"""Exact answers, without sampling."""

from ladderlab.snakes._analysis._analyze import Analysis, analyze
from ladderlab.snakes._analysis._sweep import sweep

__all__ = ["Analysis", "analyze", "sweep"]
