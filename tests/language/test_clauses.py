import pytest

from routekit.language.clauses import clauses


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("find my parcel and then send a receipt", ["find my parcel", "send a receipt"]),
        ("salt and pepper, but no oil.", ["salt and pepper", "no oil"]),
        ("send 1,000.50 at 12:30 to a.txt", ["send 1,000.50 at 12:30 to a.txt"]),
        ("no credit just refund me", ["no credit", "just refund me"]),
        ("查下物流,再开张发票", ["查下物流", "再开张发票"]),
        ("查物流然后开发票 谢谢\nbye", ["查物流", "开发票", "谢谢", "bye"]),
        ("开通 vip 会员", ["开通 vip 会员"]),
        ("...", []),
    ],
)
def test_clauses(text, expected):
    assert [text[start:end] for start, end in clauses(text)] == expected
