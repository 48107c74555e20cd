"""How the kernel is compiled and where the machine code is kept."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from perceptron_playground.cache_folder import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# Numba does not notice a change to a callee in another file, so the folder is named after all of them.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
numba.config.CACHE_DIR = str(cache_folder() / hashlib.sha256(_SOURCES).hexdigest()[:16])

# The kernel allocates nothing, so it can do without the reference counting that slows inner loops.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False}
_INNER = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """A function of its own in machine code, which Python can call."""
    return cast(Function, numba.njit(cache=True, fastmath=False, forceinline=False, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """A function that is copied into its compiled callers, where constant arguments fold away."""
    return cast(Function, numba.njit(fastmath=False, **_INNER, **_OPTIONS)(function))


def _multiply_add(_typing_context: Any, _a: Any, _b: Any, _c: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        hint = ir.FunctionType(ir.DoubleType(), [ir.DoubleType()] * 3)
        return builder.call(
            cgutils.get_or_insert_function(builder.module, hint, "llvm.fmuladd.f64"), arguments
        )

    return numba.float64(numba.float64, numba.float64, numba.float64), generate


# multiply_add(a, b, c) is a·b + c, in one instruction on a processor that has one.
multiply_add: Callable[[float, float, float], float] = intrinsic(_multiply_add)
