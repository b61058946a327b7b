"""Validators: each returns its value in the expected type, or raises a ``ValueError`` naming it."""

from collections.abc import Callable, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def require(name: str, value: Any, allowed: str, test: Callable[[Array], Any]) -> Array:
    """Return a float copy of `value`, of any shape, if every element passes `test`.

    >>> require("ses", [0.1, 0], "positive", lambda x: x > 0)
    Traceback (most recent call last):
    ValueError: ses[1] must be positive, not 0
    """
    if np.ma.is_masked(value):
        raise ValueError(
            f"{name} has masked entries, which have no value. Leave them out of every argument, "
            "as .compressed() does"
        )
    try:
        array = np.array(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{name} must be {allowed}, not {value!r:.80}") from None
    passed = test(array)
    if not passed.all():
        where = np.argwhere(~passed)[0].tolist()
        shown = "None" if value is None else f"{array[tuple(where)]:.15g}"
        raise ValueError(f"{name}{where or ''} must be {allowed}, not {shown}")
    return array


def _is_count(x: Array) -> Any:
    """Whole and not negative, forgiving the rounding in 0.07 × 100."""
    return np.isfinite(x) & (x >= 0) & np.isclose(x, np.round(x), rtol=1e-13, atol=0)


_FINITE = "a finite number", np.isfinite
_POSITIVE = "a positive, finite number", lambda x: np.isfinite(x) & (x > 0)
_COUNT = "a whole number, 0 or more", _is_count
PROBABILITY = "a probability from 0 to 1", lambda x: (x >= 0) & (x <= 1)


def _single(name: str, array: Array) -> float:
    if array.ndim:
        raise ValueError(f"{name} must be a single number, not an array of shape {array.shape}")
    return float(array)


def _row(name: str, array: Array) -> Array:
    if array.ndim != 1 or not array.size:
        shown = f"an array of shape {array.shape}" if array.ndim else f"the single number {array:g}"
        raise ValueError(f"{name} must be a flat list of one or more numbers, not {shown}")
    return array


def finite(name: str, value: Any) -> float:
    """One number, neither NaN nor infinite."""
    return _single(name, require(name, value, *_FINITE))


def positive(name: str, value: Any) -> float:
    """One finite number above 0."""
    return _single(name, require(name, value, *_POSITIVE))


def count(name: str, value: Any) -> int:
    """One whole number, 0 or more."""
    return round(_single(name, require(name, value, *_COUNT)))


def probability(name: str, value: Any) -> float:
    """One number from 0 to 1, ends included."""
    return _single(name, require(name, value, *PROBABILITY))


def finite_array(name: str, value: Any) -> Array:
    """A one-dimensional, non-empty array of finite numbers."""
    return _row(name, require(name, value, *_FINITE))


def positive_array(name: str, value: Any) -> Array:
    """A one-dimensional, non-empty array of finite numbers above 0."""
    return _row(name, require(name, value, *_POSITIVE))


def count_array(name: str, value: Any) -> Array:
    """A one-dimensional, non-empty array of whole numbers, 0 or more, held as floats."""
    return _row(name, require(name, value, *_COUNT)).round()


def weight_array(name: str, value: Any) -> Array:
    """Finite numbers, none negative and not all 0, rescaled to sum to 1."""
    array = require(name, finite_array(name, value), "0 or more", lambda x: x >= 0)
    if not array.any():
        raise ValueError(f"{name} must be positive somewhere, not 0 throughout")
    array = np.ldexp(array, -np.frexp(array.max())[1])  # an exact rescaling: the sum stays finite
    return array / array.sum()


def same_length(**arrays: Sized) -> None:
    """Raise unless the named arrays are equally long."""
    if len({len(array) for array in arrays.values()}) > 1:
        lengths = ", ".join(f"{name} has {len(array)}" for name, array in arrays.items())
        raise ValueError(f"{' and '.join(arrays)} must have the same length, but {lengths}")


def same_labels(labels: Any, own: Any) -> bool:
    """Whether two pandas indexes hold the same labels, each once, in any order."""
    return bool(labels.is_unique and len(own) == len(labels) and labels.isin(own).all())


def aligned(**columns: Any) -> list[Any]:
    """The arguments, with the rows of any pandas objects among them matched by label.

    They take the order of the first that has labels. Lists and arrays are paired by position.

    >>> import pandas as pd
    >>> x, y = aligned(x=pd.Series({"a": 1, "b": 2}), y=pd.Series({"b": 20, "a": 10}))
    >>> y.tolist()
    [10, 20]
    """
    labelled = [name for name, column in columns.items() if hasattr(column, "iloc")]
    for name in labelled[1:]:
        labels, own = columns[labelled[0]].index, columns[name].index
        if own.equals(labels):
            continue
        if not same_labels(labels, own):
            raise ValueError(
                f"{labelled[0]} and {name} must have the same row labels, each once, but they have "
                f"{labels[:3].tolist()}, … ({len(labels)} in all) and {own[:3].tolist()}, … "
                f"({len(own)}). Select the same rows of both, or pair them by position with "
                ".to_numpy()"
            )
        columns[name] = columns[name].loc[labels]
    return list(columns.values())
