from hypothesis import given, settings
from hypothesis import strategies as st

from routekit.arguments.form import Form
from routekit.core.table import Route

SCALES = {"": 1, "k": 1000, " thousand": 1000, " million": 10**6, "万": 10_000, "千": 1000}
FRAMES = ["send {}", "{} please", "给他转{}", "转{}给他", "send {}, thanks", "({})"]
PATTERNS = [None, r"(\d+)", r"\d", r"\d{2}", r"[\d,]+", r"[\d.]+", r"(?:send |转)(\d+)"]


def amount(text, pattern, kind):
    parameters = {"required": ["amount"], "properties": {"amount": {"type": kind}}}
    route = Route("r", parameters=parameters, extract={"amount": pattern} if pattern else {})
    return Form(route).read(text).values.get("amount")


@st.composite
def numerals(draw):
    whole, tenths = draw(st.integers(1, 99_999)), draw(st.sampled_from([0, 0, 5]))
    sign, scale = draw(st.sampled_from(["", "", "-"])), draw(st.sampled_from(list(SCALES)))
    digits = format(whole, draw(st.sampled_from(["", ","]))) + (f".{tenths}" if tenths else "")
    return sign + digits + scale, float(f"{sign}{whole}.{tenths}") * SCALES[scale]


@settings(max_examples=600)
@given(
    numerals(),
    st.sampled_from(FRAMES),
    st.sampled_from(PATTERNS),
    st.sampled_from(["number", "integer", "string"]),
)
def test_no_number_is_part_of_a_longer_numeral(numeral, frame, pattern, kind):
    found = amount(frame.format(numeral[0]), pattern, kind)
    assert found is None or float(str(found).replace(",", "")) == numeral[1]


@given(st.integers(1, 99_999_999), st.sampled_from(FRAMES))
def test_a_plain_number_is_always_found(number, frame):
    assert amount(frame.format(f"{number:,}"), None, "integer") == number


def test_a_pattern_may_take_in_the_rest_itself():
    assert amount("转3万", r"(\d+)万", "integer") == 3
    assert amount("send 50 cents", r"(\d+) cents", "integer") == 50
    assert amount("send twenty five boxes", r"(\w+) boxes", "integer") == 25


PIECES = """1 0 31 99999999999 . , : / - 1e99 $ % k m h one twenty hundred and a half point past to
    from at in ago am pm may the 1st next last week friday of month years days before 一 两 十 万 亿
    半 点 分 个 月 年 号 天 后 到 周 百分之 零 块 差 不对
    @ x.cn http:// 2027-02-30 t25:00""".split()
FORMATS = ["date", "time", "date-time", "duration", "email", "uri"]
EVERY_KIND = {
    **{name: {"type": "string", "format": name} for name in FORMATS},
    **{name: {"format": "date"} for name in ("start", "end")},
    "count": {"type": "integer"},
    "urgent": {"type": "boolean"},
}
FORMS = [Form(Route("r", parameters={"properties": EVERY_KIND}))] + [
    Form(Route("r", parameters={"properties": {name: part}})) for name, part in EVERY_KIND.items()
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=8), st.sampled_from(["", " "]))
def test_any_jumble_is_read_and_each_source_is_in_the_text(pieces, gap):
    text = gap.join(pieces)
    for form in FORMS:
        filled = form.read(text)
        assert {source.name for source in filled.sources_of(filled.values)} == set(filled.values)
