"""The base of players and games."""


class Aggregate:
    """It changes in place and is used as a key, so it is equal only to itself.

    A subclass may be a plain `@dataclass`, which keeps the methods that a class has already.
    """

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        for name in ("__eq__", "__hash__", "__repr__"):
            setattr(cls, name, getattr(cls, name))
