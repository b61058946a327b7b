"""Calling a reader's function on many states, however it was written."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from .checks import Array

Function = Callable[[Any], Any]
States = np.ndarray  # values of θ or, for several unknowns, records with a field for each name

SPOT_CHECKS = 64


@dataclass(frozen=True)
class Constant:
    """A function that is known to give the same amount in every state."""

    amount: float

    def __call__(self, state: Any) -> float:
        return self.amount


@np.errstate(all="ignore")
def evaluate(f: Function, states: States) -> Array:
    """f at each state, with NaN where it is undefined.

    What f gives for one plain number is its meaning. A call on the whole array is far quicker, but
    can mean something else, so it is used only if it passes some spot checks.

    >>> evaluate(lambda x: (x > 0) + (x > 1), np.array([-1.0, 2.0]))  # on arrays, + means "or"
    array([0., 2.])
    """
    if isinstance(f, Constant):
        return np.full(states.shape, f.amount)
    flat = states.ravel()
    values = _all_at_once(f, flat)
    if values is None or not _passes_spot_checks(f, flat, values):
        values = np.array([_at(f, state) for state in _plain(flat)], dtype=float)
    return values.reshape(states.shape)


def finite_values(name: str, f: Function, states: States) -> Array:
    """f at states that a belief allows, where it must be finite."""
    values = evaluate(f, states)
    if not np.isfinite(values).all():
        bad = np.flatnonzero(~np.isfinite(values))
        i = bad[abs(bad - values.size / 2).argmin()]  # the most central makes the best example
        raise ValueError(
            f"{name} must be finite wherever the belief has probability, with no pole or "
            f"overflow, but at {_plain(states.ravel()[[i]])[0]} it is {values.flat[i]}"
        )
    return values


def _plain(states: States) -> list[Any]:
    """The states as Python floats, or as dictionaries of them."""
    if names := states.dtype.names:
        return [dict(zip(names, row, strict=True)) for row in states.tolist()]
    return states.tolist()


def _all_at_once(f: Function, states: States) -> Array | None:
    """f of the whole array, if that gives a number for each state, or one for them all."""
    with suppress(Exception):  # a true fault shows again when f is given one state
        values = np.asarray(f(states.copy()))  # a copy, since f may change its argument
        if values.shape == ():  # f may be constant, but not if it has summed over the array
            f(_plain(states[:1])[0])
        if values.shape in (states.shape, ()) and values.dtype.kind in "biuf":
            return np.full(states.shape, values, dtype=float)
    return None


def _passes_spot_checks(f: Function, states: States, values: Array) -> bool:
    """Whether f gives the same values for single states, or else takes only arrays."""
    spots = np.linspace(0, len(states) - 1, min(len(states), SPOT_CHECKS)).astype(int)
    if len(states) > SPOT_CHECKS:
        columns = [states[name] for name in states.dtype.names or ()] or [states]
        extremes = [[x.argmin(), x.argmax()] for x in (*columns, values)]
        spots = np.append(spots, extremes)
    for state, value in zip(_plain(states[spots]), values[spots].tolist(), strict=True):
        try:
            single = f(state)
            if single != value and not np.isclose(single, value, 1e-9, 0, equal_nan=True):
                return False
        except Exception:  # f is not for single states, or not for this one
            continue
    return True


def _at(f: Function, state: Any) -> float:
    try:
        value = f(state)
    except OverflowError:
        return np.inf
    except (ValueError, ZeroDivisionError):
        return np.nan
    except (TypeError, AttributeError, LookupError) as error:
        raise ValueError(
            f"a function failed with {error!r} when given {state!r:.200}. It is given a number or, "
            "with JointDraws, the unknowns by name, as in lambda s: s['effect'] - s['cost']"
        ) from error
    if isinstance(value, (float, int)):
        return value
    if np.size(value) != 1 or not hasattr(value, "imag"):
        raise ValueError(f"a function gave {value!r:.80} at {state}; it must give a number")
    return np.nan if np.iscomplexobj(value) else float(np.asarray(value).item())
