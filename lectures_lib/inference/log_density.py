"""Check and measure a user's log density, before a sampler or an approximation relies on it."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .checks import require

Function = Callable[[np.ndarray], np.ndarray]

ADVICE = "Index with theta[..., 0], and give every sum axis=-1"


def starting_points(
    log_density: Function, start: ArrayLike, rows: int = 1
) -> tuple[np.ndarray, np.ndarray]:
    """Check the log density at `start`. Return `rows` points, and each coordinate's rough SD."""
    given = np.atleast_1d(require("start", start, "finite", np.isfinite))
    if given.shape[:-1] not in [(), (rows,)] or given.size == 0:
        raise ValueError(f"start must have shape (dim,) or ({rows}, dim), not {given.shape}")
    points = np.broadcast_to(given, (rows, given.shape[-1])).copy()
    _check_shape("log_density", log_density, points[0], each=())
    for point, height in zip(points, np.ravel(log_density(points)), strict=True):
        if not np.isfinite(height):
            raise ValueError(f"start must have a finite log density, but at {point} it is {height}")
    sd = _rough_sd(log_density, points[0])
    _check_points_are_separate("log_density", log_density, points[0], sd)
    return points, sd


def check_gradient(
    log_density: Function, gradient: Function, starts: np.ndarray, sd: np.ndarray
) -> None:
    """Raise ValueError unless `gradient` matches the slopes of the log density."""
    _check_shape("gradient", gradient, starts[0], each=sd.shape)
    _check_points_are_separate("gradient", gradient, starts[0], sd)
    # A wrong gradient is often right at a start of zeros, so points nearby are checked too.
    nearby = _scatter(starts[0], sd / 2)
    for point in np.unique([*starts, *nearby[np.isfinite(log_density(nearby))]], axis=0):
        error = rounding_error(log_density, point, sd)
        h, height = sd * max(1e-4, error**0.5), height_at(log_density, point)
        right = (log_density(point + np.diag(h)) - height) / h
        left = (height - log_density(point - np.diag(h))) / h
        claimed, measured = gradient(point[None])[0], (right + left) / 2
        # At a kink the two sides differ, and any slope between them will do.
        allowed = 1e-3 * (np.abs(measured) + 1 / sd) + np.abs(right - left) + 10 * error / h
        wrong = ~np.isfinite(claimed) | (np.abs(claimed - measured) > allowed)
        if wrong.any():
            j = wrong.argmax()
            raise ValueError(
                f"gradient must be the derivative of log_density, but at {point} its coordinate "
                f"{j} is {claimed[j]:.6g}, where finite differences give {measured[j]:.6g}"
            )


def check_tails(log_density: Function, centre: np.ndarray, sd: np.ndarray) -> None:
    """Raise ValueError if the density levels off along a coordinate, as an improper one may."""
    far = centre + 1e6 * np.vstack([np.diag(sd), -np.diag(sd)])
    fall = height_at(log_density, centre) - log_density(far)
    # A tail that falls no faster than 1/distance has an infinite area.
    level = np.isfinite(fall) & (fall < np.log(1e6))
    if level.any():
        raise ValueError(
            "log_density must have a finite integral, but it has hardly fallen a million SDs from "
            f"the fit, at {far[level.argmax()]}. Give θ[{level.argmax() % len(sd)}] a proper prior"
        )


def height_at(log_density: Function, point: np.ndarray) -> np.floating:
    """Return the log density at one point, whether it comes in an array or, as SciPy's do, bare."""
    return np.ravel(log_density(point[None]))[0]


def rounding_error(log_density: Function, point: np.ndarray, sd: np.ndarray) -> float:
    """Return how far rounding moves the log density near `point`: in float32, a long way."""
    # A short line, to one side of the point in case that is a peak, where little would change.
    along = np.geomspace(0.4, 0.6, 14)
    height = height_at(log_density, point)
    rises = log_density(point + along[:, None] * sd) - height
    last_digit = float(np.spacing(1 + abs(height)))
    if not np.isfinite(rises).all():
        return last_digit
    smooth_curve = np.polynomial.Polynomial.fit(along, rises, deg=5)
    return max(last_digit, float(np.abs(rises - smooth_curve(along)).max()))


def _rough_sd(log_density: Function, point: np.ndarray) -> np.ndarray:
    """Double or halve a step along each coordinate, to find where the log density bends by 2.

    On a normal density this is the conditional standard deviation, to within a factor of 2.
    """
    height = height_at(log_density, point)

    def is_short(step: np.ndarray) -> np.ndarray:
        right = np.ravel(log_density(point + np.diag(step))) - height
        left = np.ravel(log_density(point - np.diag(step))) - height
        # At the edge of the support, the slope on the side that exists stands in for the bend.
        return np.abs(np.where(np.isfinite(right + left), right + left, np.fmax(right, left))) < 2

    step = np.ones(len(point))
    doubling, searching = is_short(step), np.full(len(point), True)
    for _ in range(60):
        step[searching] *= np.where(doubling, 2, 0.5)[searching]
        searching = is_short(step) == doubling
        if not searching.any():
            break
    return np.where(doubling, step / 2, step)


def _check_shape(name: str, function: Function, point: np.ndarray, each: tuple[int, ...]) -> None:
    """Raise ValueError unless `function` gives one result of shape `each` for each point."""
    # The count of rows must differ from dim, or theta[0] would pass for theta[..., 0].
    batch = np.tile(point, (len(point) + 1, 1))
    wanted = (len(batch), *each)
    rule = f"{name} must map many points at once, from shape {batch.shape} to an array {wanted}"
    try:
        values = function(batch)
    except (IndexError, TypeError, ValueError) as error:
        raise ValueError(f"{rule}, but it raised {error!r}. {ADVICE}") from error
    if not isinstance(values, np.ndarray) or values.shape != wanted:
        raise ValueError(f"{rule}, not {type(values).__name__} {np.shape(values)}. {ADVICE}")


def _check_points_are_separate(
    name: str, function: Function, point: np.ndarray, sd: np.ndarray
) -> None:
    """Raise ValueError if the value at `point` depends on which points are evaluated with it."""
    first, second = (function(np.vstack([point, _scatter(point, k * sd)]))[0] for k in (0, 100))
    allowed = 1e-6 + 100 * np.spacing(np.abs(first))
    if np.isfinite(first).all() and not np.all(np.abs(second - first) < allowed):
        raise ValueError(
            f"{name} must treat each point separately, but its value at {point} went from {first} "
            f"to {second} when only the other points changed. {ADVICE}"
        )


def _scatter(point: np.ndarray, sd: np.ndarray) -> np.ndarray:
    """Return a few points about `point`, the same ones each time."""
    return np.random.default_rng(0).normal(point, sd, (4, len(point)))
