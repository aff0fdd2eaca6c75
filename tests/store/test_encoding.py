import json
from enum import StrEnum
from types import MappingProxyType

import numpy as np
import pytest

from routekit import Turn
from routekit.store.encoding import encode


class Text(str):
    pass


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (MappingProxyType({"a": (1, 2)}), {"a": [1, 2]}),
        ([np.float32(0.5), np.float64(0.25), np.int64(3)], [0.5, 0.25, 3]),
        (10**30, 10**30),
        ("\ud800", "\ud800"),
        (Text("a"), "a"),
        (StrEnum("Size", "large").large, "large"),
    ],
)
def test_any_argument_is_encoded(given, expected):
    assert json.loads(encode(Turn("", arguments={"x": given})))["arguments"] == {"x": expected}
