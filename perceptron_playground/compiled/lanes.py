"""The two loops over a wide pattern, written in LLVM's vectors of eight.

On wide data, training waits for memory. These loops ask for a coming pattern bit by bit while they work
on this one, which the compiler's own vectorising cannot do. Their order of summing is fixed as well.
"""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from perceptron_playground.arrays import Floats

LANES = 8  # one cache line of float64
UNROLLED = 4

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_FLAGS = ir.VectorType(ir.IntType(1), LANES)
_ZEROS = _VECTOR([0.0] * LANES)
_INDEX = ir.IntType(64)


class _Emitter:
    """Emits the instructions for row j of w, row i of x and a row of x that comes soon."""

    def __init__(self, context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        self.builder = builder
        (w_type, _, x_type, *_), (w, j, x, i, ahead, *_) = signature.args, arguments
        w, x = (
            context.make_array(w_type)(context, builder, w),
            context.make_array(x_type)(context, builder, x),
        )
        self.w = cgutils.get_item_pointer(context, builder, w_type, w, [j, _INDEX(0)])
        self.x = cgutils.get_item_pointer(context, builder, x_type, x, [i, _INDEX(0)])
        self.ahead = cgutils.get_item_pointer(context, builder, x_type, x, [ahead, _INDEX(0)])
        self.width = builder.extract_value(x.shape, 1)

    def call(self, name: str, result: Any, *arguments: Any) -> Any:
        kind = ir.FunctionType(result, [argument.type for argument in arguments])
        return self.builder.call(cgutils.get_or_insert_function(self.builder.module, kind, name), arguments)

    def address(self, row: Any, k: Any) -> Any:
        return self.builder.bitcast(self.builder.gep(row, [k]), _VECTOR.as_pointer())

    def load(self, row: Any, k: Any) -> Any:
        return self.builder.load(self.address(row, k), align=8)

    def multiply_add(self, a: Any, b: Any, c: Any) -> Any:
        return self.call(f"llvm.fmuladd.v{LANES}f64", _VECTOR, a, b, c)

    def prefetch(self, k: Any) -> None:
        read, keep, data = (cgutils.int32_t(flag) for flag in (0, 3, 1))
        cell = self.builder.bitcast(self.builder.gep(self.ahead, [k]), cgutils.voidptr_t)
        self.call("llvm.prefetch.p0", ir.VoidType(), cell, read, keep, data)

    def each_vector(self, emit: Callable[[int, Any], None]) -> None:
        """Calls emit(place in the unrolled loop, k) for each whole vector of the row."""
        builder, block = self.builder, LANES * UNROLLED
        in_blocks, in_vectors = (builder.and_(self.width, _INDEX(-size)) for size in (block, LANES))
        with cgutils.for_range_slice(builder, _INDEX(0), in_blocks, _INDEX(block)) as (start, _):
            for place in range(UNROLLED):
                k = builder.add(start, _INDEX(place * LANES))
                self.prefetch(k)
                emit(place, k)
        with cgutils.for_range_slice(builder, in_blocks, in_vectors, _INDEX(LANES)) as (k, _):
            emit(0, k)


def _dot(_typing_context: Any, w: Any, _j: Any, x: Any, _i: Any, _ahead: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        e = _Emitter(context, builder, signature, arguments)
        sums = [cgutils.alloca_once_value(builder, _ZEROS) for _ in range(UNROLLED)]

        def accumulate(place: int, k: Any) -> None:
            builder.store(
                e.multiply_add(e.load(e.w, k), e.load(e.x, k), builder.load(sums[place])), sums[place]
            )

        e.each_vector(accumulate)
        a, b, c, d = (builder.load(part) for part in sums)
        total = builder.fadd(builder.fadd(a, b), builder.fadd(c, d))
        for half in (4, 2, 1):
            turned = ir.VectorType(cgutils.int32_t, LANES)([(lane + half) % LANES for lane in range(LANES)])
            total = builder.fadd(total, builder.shuffle_vector(total, total, turned))
        return builder.extract_element(total, cgutils.int32_t(0))

    return numba.float64(w, numba.intp, x, numba.intp, numba.intp), generate


def _add(_typing_context: Any, w: Any, _j: Any, x: Any, _i: Any, _ahead: Any, _gain: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        e = _Emitter(context, builder, signature, arguments)
        gain = _ZEROS
        for lane in range(LANES):
            gain = builder.insert_element(gain, arguments[5], cgutils.int32_t(lane))
        changed = cgutils.alloca_once_value(builder, _FLAGS([0] * LANES))

        def move(_place: int, k: Any) -> None:
            before = e.load(e.w, k)
            after = e.multiply_add(gain, e.load(e.x, k), before)
            builder.store(after, e.address(e.w, k), align=8)
            builder.store(
                builder.or_(builder.load(changed), builder.fcmp_unordered("!=", after, before)), changed
            )

        e.each_vector(move)
        return cgutils.is_true(builder, builder.bitcast(builder.load(changed), ir.IntType(LANES)))

    return numba.boolean(w, numba.intp, x, numba.intp, numba.intp, numba.float64), generate


# Both cover the whole vectors of a row; the caller does the up to seven values that are left.
# dot_lanes(w, j, x, i, ahead) is w_j·x_i.
dot_lanes: Callable[[Floats, int, Floats, int, int], float] = intrinsic(_dot)
# add_lanes(w, j, x, i, ahead, gain) does w_j += gain·x_i, and tells whether any weight changed.
add_lanes: Callable[[Floats, int, Floats, int, int, float], bool] = intrinsic(_add)
