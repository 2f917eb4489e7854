"""Checks on what the caller passes."""

import errno
import operator
import os
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray


class MissingFile(FileNotFoundError, ValueError):
    """A path names no file, which is bad input like any other."""


def is_instance(value: object, module: str, name: str) -> bool:
    """Needs no import: a caller who has such a value has imported its module."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def is_frame(value: object) -> bool:
    return is_instance(value, "pandas", "DataFrame")


def is_sparse(value: object) -> bool:
    return "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(value)


def is_path(value: object) -> bool:
    return isinstance(value, (str, os.PathLike))


def existing(path: Any) -> str:
    name = os.fsdecode(path)
    if not os.path.exists(name):
        raise MissingFile(errno.ENOENT, os.strerror(errno.ENOENT), name)
    return name


def whole(value: Any, name: str, least: int, most: int) -> int:
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"`{name}` must lie between {least} and {most}, not {number}")
    return number


def real(values: Any, name: str) -> NDArray[Any]:
    """`values` as an array of real numbers, of their own type. A masked entry is zero."""
    array = np.asarray(values.filled(0) if np.ma.isMaskedArray(values) else values)
    if array.dtype == object:
        try:
            return array.astype(np.float64)
        except OverflowError as error:
            raise ValueError(f"{name}: {error}") from None
    if array.dtype.kind not in "biuf":
        raise TypeError(f"Cannot cast array data of type {array.dtype} in {name} to real numbers")
    return array


def floats(values: Any, name: str) -> NDArray[np.float64]:
    """`values` as Rust can view them."""
    array = real(values, name).astype(np.float64, copy=False)
    return array if array.flags.aligned else array.copy()


def finite_matrix(values: Any, name: str) -> NDArray[np.float64]:
    matrix = floats(values.toarray() if is_sparse(values) else values, name)
    if matrix.ndim != 2 or not np.isfinite(matrix).all():
        raise ValueError(f"{name} must be a matrix of finite numbers")
    return matrix
