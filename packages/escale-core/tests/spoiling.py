"""Spoiling one value in a file's JSON."""

import copy

from hypothesis import strategies as st

ODD = [None, True, -1, 0, 2, 99, 10**400, 0.5, float("nan"), "", " ", "-", "skip", "\0", "\ud800"]
ODD += ["human:", "human: ", "human:-", "exec:touch x", "a" * 99, [], [[]], ["a"], {}, {"a": 1}]
JUNK = st.sampled_from(ODD) | st.recursive(
    st.none() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


def places(data, trail=()):
    """The way to every value in some JSON."""
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    return [way for key in keys for way in [(*trail, key), *places(data[key], (*trail, key))]]


def spoilt(data, place, junk):
    inner = data = copy.deepcopy(data)
    for key in place[:-1]:
        inner = inner[key]
    inner[place[-1]] = junk
    return data
