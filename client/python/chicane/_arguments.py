"""Checks of the caller's arguments, before ctypes converts them."""

import dataclasses
import operator
import os
from collections.abc import Iterable
from typing import Any

import numpy as np

Name = str | os.PathLike[str]


def text(name: str, value: Name | None) -> bytes | None:
    """For a `const char*`, which would end at a NUL."""
    if value is None:
        return None
    if not isinstance(value, str | os.PathLike):
        raise TypeError(f"`{name}` is of type {type(value).__name__}; expected a string or a path")
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise ValueError(f"`{name}` holds a NUL")
    return encoded


def whole(name: str, value: int, low: int, high: int) -> int:
    """For an unsigned number, which would wrap round."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"`{name}` is {value!r}; expected a whole number") from None
    if not low <= number <= high:
        raise ValueError(f"`{name}` is {number}; expected {low} to {high}")
    return number


def real(name: str, value: object) -> float:
    """For a `float` or a `double`, whose refusal would not say which."""
    if not isinstance(value, float | int | np.floating | np.integer):
        raise TypeError(f"`{name}` has {value!r}; expected a number")
    return float(value)


def pair(name: str, value: Iterable[Any]) -> tuple[Any, Any]:
    try:
        first, second = value
    except (TypeError, ValueError):
        raise TypeError(f"`{name}` is {value!r}; expected two numbers") from None
    return first, second


def check_options(given: Iterable[str], kind: type) -> None:
    """Refuses any that is not a field of the dataclass `kind`."""
    known = sorted(field.name for field in dataclasses.fields(kind))
    for name in given:
        if name not in known:
            raise TypeError(f"there is no option `{name}`; expected some of {', '.join(known)}")
