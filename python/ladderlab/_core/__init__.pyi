from . import analysis as analysis
from . import snakes as snakes
from . import words as words
from . import workshop as workshop

__all__ = ["VERSION", "analysis", "snakes", "words", "workshop"]

VERSION: str
