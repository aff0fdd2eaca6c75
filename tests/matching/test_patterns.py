import pytest

from routekit.language.normalise import normalise
from routekit.matching.patterns import Patterns


@pytest.mark.parametrize(
    ("pattern", "text", "found"),
    [
        (r"^/Refund\b", "/REFUND now", "/refund"),
        (r"[A-Z]\d{4}", "订单Ａ１００１", "a1001"),
        (r"\D\S\W", "ab!", "ab!"),
        ("查詢.*訂單", "查询我的订单", "查询我的订单"),
        ("退[貨錢]", "退钱", "退钱"),
        ("（急）？", "(急)?", "(急)?"),
        ("ＳＱＬ[０-９]+", "sql92", "sql92"),
        ("[，。－]+", "a，-b", ",-"),
        ("[一-龥]+", "x發票x", "发票"),
        (r"[\x{4e00}-\x{9fa5}]+", "x发票x", "发票"),
        (r"\p{Han}+\x{ff01}", "好！", "好!"),
        (r"\Q退貨（\E", "退货(", "退货("),
        ("a…?b", "ab", "ab"),
        (r"[\x{ff01}-～a]", "a", "a"),
        ("[]貨]", "货", "货"),
        ("[[-－]+", "ab", "ab"),
        ("[x^-－]+", "ab", "ab"),
        ("[^，]+", "a，", "a"),
        (r"[\pL-ﬁ-＾]+", "ab", "ab"),
        (r"[\d-，]+", "1-，", "1-,"),
        ("don’t", "DON'T", "don't"),
    ],
)
def test_literals_are_spelt_as_requests_are(pattern, text, found):
    text = normalise(text)
    assert [text[start:end] for start, end, _ in Patterns([pattern]).find(text)] == [found]


def test_many_patterns_are_told_apart():
    patterns = Patterns([rf"\bcode{number}\b.*x" for number in range(2000)])
    assert [number for _, _, number in patterns.find("code7 code1999 x")] == [7, 1999]


def test_a_pattern_that_would_backtrack_ends():
    assert list(Patterns([r"^(\w+\s?)+$"]).find("a" * 10_000 + "!")) == []


def test_patterns_too_large_for_one_automaton_are_split(monkeypatch):
    monkeypatch.setattr("routekit.table.fields.patterns._SET_MEMORY", 200_000)
    patterns = Patterns([rf"\bcode{number}\b.{{0,9}}x" for number in range(200)])
    assert len(patterns._screens) > 2
    for number in range(200):
        assert [found for _, _, found in patterns.find(f"code{number} x")] == [number]


def test_an_empty_match_is_no_hit():
    patterns = Patterns(["退款|退货|"])
    assert list(patterns.find("你好")) == []
    assert list(patterns.find("要退货")) == [(1, 3, 0)]
