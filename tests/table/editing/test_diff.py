import difflib
import random

import pytest

from routekit.table.editing.diff import unified_diff


@pytest.mark.parametrize("routes", [0, 1, 5, 400])
def test_it_agrees_with_difflib(routes):
    rng, before, after = random.Random(routes), [], ["settings:\n"]
    for number in range(routes):
        lines = [f"- id: r{number}\n", "  examples:\n", *(f"  - {number} {n}\n" for n in range(8))]
        before += lines
        after += lines[: rng.choice([9, 10])] + [f"  - new {number}\n"] * rng.randrange(2)
    assert list(unified_diff(before, after, "t")) == list(
        difflib.unified_diff(before, after, "t", "t")
    )
