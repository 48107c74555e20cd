"""How the kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from perceptron_playground.compiled.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

# The kernels allocate nothing, so they can do without the reference counting that slows inner loops.
# No fastmath: sums keep their order, so a replay gives the same bits, and NaN reveals divergence.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "fastmath": False, "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """A function of its own in machine code, which Python can call."""
    dispatcher = numba.njit(forceinline=False, **_OPTIONS)(function)
    dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def inner(function: Function) -> Function:
    """A function of its own, for compiled callers only."""
    return cast(Function, numba.njit(forceinline=False, no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """A function that is copied into its compiled callers, where constant arguments fold away."""
    return cast(Function, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))
