"""Numba, for the loops that no library call covers. Each is compiled once per installation."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from indic_exp.arrays import Array

_CACHE_LINE = 64


def compiled(function: Callable[..., Any], boundscheck: bool = False) -> Any:
    """Numba tests a signed position for counting from the end, so hot loops use unsigned ones."""
    loop = numba.njit(function, nogil=True, error_model="numpy", boundscheck=boundscheck)
    # Where no folder can be written, the loop is compiled at each start.
    with suppress(RuntimeError):
        loop.enable_caching()
    return loop


def checked(function: Callable[..., Any]) -> Any:
    """For a loop whose positions may come from a stored model: a wrong one raises IndexError."""
    return compiled(function, boundscheck=True)


def aligned_zeros(rows: int, width: int) -> Array:
    """Float32 rows that start on a cache line."""
    spare = np.zeros(rows * width + _CACHE_LINE // 4, dtype=np.float32)
    start = -spare.ctypes.data % _CACHE_LINE // 4
    return spare[start : start + rows * width].reshape(rows, width)


def vector_operations(width: int) -> tuple[Any, Any]:
    """Two functions for compiled code, on float32 rows of this width, which Numba leaves scalar.

    `add_scaled(target, i, scale, source, j)` is `target[i] += scale * source[j]`. `stack_row()`
    points to room for one row on the stack, where a sum stays in registers all through a loop.
    """
    vector, index = ir.VectorType(ir.FloatType(), width), ir.IntType(32)

    def add_scaled(typing: Any, target: Any, i: Any, scale: Any, source: Any, j: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            def row(at: int) -> Any:
                data = context.make_array(signature.args[at])(context, builder, arguments[at]).data
                return builder.gep(builder.bitcast(data, vector.as_pointer()), [arguments[at + 1]])

            first = builder.insert_element(vector(ir.Undefined), arguments[2], index(0))
            scales = builder.shuffle_vector(first, first, ir.VectorType(index, width)([0] * width))
            added = builder.fmul(scales, builder.load(row(3), align=4))
            builder.store(builder.fadd(builder.load(row(0), align=4), added), row(0), align=4)

        return numba.void(target, numba.intp, numba.float32, source, numba.intp), generate

    def stack_row(typing: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return cgutils.alloca_once(builder, ir.FloatType(), size=width)

        return numba.types.CPointer(numba.float32)(), generate

    return intrinsic(add_scaled), intrinsic(stack_row)
