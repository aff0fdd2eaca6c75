import pytest

from routekit.matching.arguments.numbers import number

NUMBERS = {"1,200": 1200, "-3": -3, ".5": 0.5, "twelve": 12, "十": 10, "十五": 15, "二十三": 23}
NUMBERS |= {"三百五": 350, "三百零五": 305, "两千零一十": 2010, "一万二": 12_000, "十二万": 120_000}


@pytest.mark.parametrize(("text", "value"), NUMBERS.items())
def test_a_number_is_read(text, value):
    assert number(text) == value


@pytest.mark.parametrize("text", ["", ".", "1,2", "1.2.3", "nan", "1e999", "一二", "9" * 5000])
def test_anything_else_is_none(text):
    assert number(text) is None
