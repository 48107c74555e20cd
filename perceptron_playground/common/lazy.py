"""Attributes that are made at their first use."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["cached_property", "imported_on_use"]


def imported_on_use(package: str, homes: Mapping[str, str]) -> Callable[[str], Any]:
    """A `__getattr__` for a package, which takes each name from its module in `homes`."""

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{homes[name]}"), name)

    return find


if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property:
        """That of `functools`, as it is from Python 3.12 on.

        In 3.11 one lock serves all objects of a class, so one user's long verdict would stall all others.
        """

        def __init__(self, compute: Callable[[Any], Any]) -> None:
            self.compute, self.__doc__ = compute, compute.__doc__

        def __get__(self, owner: Any, _kind: type | None = None) -> Any:
            if owner is None:
                return self
            value = vars(owner)[self.compute.__name__] = self.compute(owner)
            return value
