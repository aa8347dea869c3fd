"""The base of values that are not dataclasses."""

from typing import NoReturn


class Frozen:
    """Refuses every change. A subclass sets its own fields through `vars(self)`."""

    def __setattr__(self, name: str, value: object) -> NoReturn:
        self.__delattr__(name)

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"{type(self).__name__}.{name} cannot be changed: make a new one")
