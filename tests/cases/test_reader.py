import io
import json
from dataclasses import replace

import pytest

from routekit.cases import parse_history, read_cases, stream_cases
from routekit.core.cases import Case
from routekit.core.errors import RequestError, RoutekitError, TableError
from routekit.core.request import Turn
from routekit.table.limits import MAX_FAULTS, MAX_LINE_CHARACTERS

EXPECTED = [
    Case("退款, 谢谢", None, route="010", has_route=True, tags=("a", "b")),
    Case("no", None, has_route=True),
    Case("x", None, forbidden=("010",), known_failure=True),
]
CSV = 'text,route,tags,not,known_failure\n"退款, 谢谢",010,a|b,,\nno,null,,,\nx,,,010,TRUE\n'
FILES = {
    "a.jsonl": '\ufeff{"text": "退款, 谢谢", "route": "010", "tags": ["a", "b"]}\r\n\r\n'
    '{"Text": "no", "route": null}\r\n{"text": "x", "not": "010", "known_failure": true}',
    "a.YAML": "- {text: '退款, 谢谢', route: 010, tags: [a, b]}\n- {text: no, route: null}\n"
    "- {text: x, not: [010], known_failure: yes}\n",
    "clean.csv": CSV,
    "blank_route.csv": CSV.replace("null", ""),
    "old_mac.csv": CSV.replace("\n", "\r"),
    "sheet.csv": "\ufeffOur cases;;;;\r\n;;;;\r\nText; Route;TAGS;Not;Known failure;\r\n"
    "退款, 谢谢;010;a, b;;;\r\n;;;;;\r\nno;NULL\r\nx;;;010;yes;\r\n",
    "pasted.csv": f"```csv\n{CSV}```\n",
    "markdown.csv": "| text | route | tags | not | known_failure |\n|---|:---|---|---|---|\n"
    "| 退款, 谢谢 | 010 | a, b | | |\n| no | null | | | |\n| x | | | 010 | yes |\n",
    "joined_tags.yaml": "- text: 退款, 谢谢\n  route: 010\n  tags: a，b\n"
    "- {text: no, route: null}\n- {text: x, not: 010, known_failure: yes}\n",
    "wide_header.csv": CSV.replace("text,route", "ｔｅｘｔ,Ｒｏｕｔｅ"),
    "pasted.ndjson": '```json\n{"text": "退款, 谢谢", "route": "010", "tags": ["a", "b"]}\n'
    '{"text": "no", "route": null}\n{"text": "x", "not": "010", "known_failure": true}\n```\n',
    "array.jsonl": '[\n{"text": "退款, 谢谢", "route": "010", "tags": ["a", "b"]},\n'
    '{"text": "no", "route": null},\n{"text": "x", "not": "010", "known_failure": true}\n]',
    "remarks.csv": CSV.replace("failure", "failure,Remarks").replace("TRUE", "TRUE,see chat"),
    "a.tsv": "text\troute\ttags\tnot\tknown_failure\n"
    "退款, 谢谢\t010\ta;b\nno\tnull\nx\t\t\t010\t1\n",
}


def texts(data):
    items = stream_cases(io.BytesIO(data if isinstance(data, bytes) else data.encode()))
    return [item.text if isinstance(item, Case) else item.location.line for item in items]


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_cases(tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name].encode())
    (tmp_path / ".hidden.csv").write_text("broken")
    assert [replace(case, location=None) for case in read_cases(tmp_path)] == EXPECTED


def test_null_is_an_expectation_and_silence_is_not(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "a", "route": null}\n\n{"text": "b"}\n')
    cases = read_cases(tmp_path / "a.jsonl")
    assert [(case.fuzzy, case.location.line) for case in cases] == [(False, 1), (True, 3)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"text": "a", "rout": "b"}', ":1: unknown key `rout`: did you mean `route`?"),
        ("a.jsonl", '{"text": "a", "text": "b"}', "repeated"),
        ("a.jsonl", '{"text": "a", "arguments": {"n": NaN}}', "finite"),
        ("a.jsonl", '{"text": "a", "outcome": "match"}', "did you mean `matched`?"),
        ("a.jsonl", '{"text": "a", "history": [{"route": "b"}]}', "in `history`"),
        ("a.jsonl", "[" * 50_000, "nested more than"),
        ("a.csv", "text,rout\na,b\nc,d\n", "did you mean `route`?"),
        ("a.csv", "question,route\na,b\n", "no header with a `text` column"),
        ("a.csv", "text,route\na, b,c\n", ":2: a cell has no column"),
        ("a.csv", 'text,route\n"a,b\nc,d\n', ":2: invalid CSV"),
        ("a.csv", "text\n退款\n".encode("gbk"), ":2: the text is not UTF-8"),
        ("a.csv", "text\na\n".encode("utf-16"), ":1: the text is not UTF-8"),
        ("a.yaml", "text: a\n", "not a list"),
        ("a.yaml", "- {text: a, route: b, Route: c}", "differ only in spelling"),
        ("a.yaml", "- text: where is order #12\n", ":1: ` #` starts a comment"),
        ("a.yaml", "- {text: 退款，route：b}", "full-width punctuation"),
        ("a.csv", "Text\ntext,route\na,b\n", ":2: a second header"),
        ("a.csv", "text,not\n退款，refund\n", ":2: the row has '，'"),
        ("a.jsonl", '{"text": "a"}\n'.encode("utf-16") * 50, ":1: the text is not UTF-8"),
        ("a.jsonl", '{"text": "a",}', "remove the comma"),
        ("a.jsonl", '{"text"："a"}', "ASCII punctuation"),
        ("a.jsonl", "// mine", "remove the comment"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_names_its_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(TableError) as caught:
        read_cases(tmp_path)
    [line] = caught.value.lines()
    assert message in line


def test_a_bad_line_is_a_fault_in_its_place():
    data = b'{"text": "a", "extra": 7}\nnot json\n{"text": "\xff"}\n{"text": 1}\n{"text": "b"}'
    assert texts(data) == ["a", 2, 3, 4, "b"]
    assert texts("x" * (2 * MAX_LINE_CHARACTERS + 5) + "\nb\n") == [1, "b"]


def test_plain_lines_are_not_mistaken_for_another_format():
    for line in (
        "[/a/b] x",
        "{name} is missing",
        '{"a": 1} means what',
        "text, please",
        "- 5度",
        "12",
    ):
        assert texts(f"{line}\r\n\r\nnext") == [line, "next"]
    assert texts("text,route\na,b\n") == ["a"]


@pytest.mark.parametrize(
    "data",
    [
        "text\na\nb\n",
        "Text;Label\na;x\nb;y\n",
        "---\n- text: a\n- text: b\n",
        "- route: x\n  text: a\n- text: b\n",
        '[{"route": "x", "text": "a"}, {"text": "b"}]',
    ],
)
def test_the_first_line_of_a_stream_tells_its_format(data):
    assert texts(data) == ["a", "b"]


@pytest.mark.parametrize("data", ["Our cases\ntext,route\na,b\n", "# ours\n- text: a\n"])
def test_cases_below_a_title_are_not_routed_as_plain_lines(data):
    with pytest.raises(RoutekitError, match=":2: CSV or YAML starts here"):
        texts(data)


@pytest.mark.parametrize("data", ['["a", "b"]', '{\n"text": "a"\n}'])
def test_other_json_is_not_routed_as_plain_lines(data):
    assert {type(item) for item in stream_cases(io.BytesIO(data.encode()))} == {RoutekitError}


def test_a_comma_does_not_cut_a_request_of_a_batch_short():
    with pytest.raises(RoutekitError, match="the comma before `how are you`"):
        texts("- {text: hi, how are you}")


def test_a_json_list_keeps_its_escaped_emoji():
    wanted = ["thanks 👍👍", "\\ud83d\\ude00"]
    assert texts(json.dumps([{"text": text} for text in wanted])) == wanted


def test_a_workbook_is_named_as_one(tmp_path):
    with pytest.raises(TableError, match="workbook"):
        read_cases(tmp_path / "cases.XLSX")


def test_an_endless_line_ends_the_batch():
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            buffer[:] = b"x" * len(buffer)
            return len(buffer)

    cases = stream_cases(io.BufferedReader(Endless()))
    assert "longer than" in next(cases).cause
    with pytest.raises(RoutekitError, match="larger than"):
        next(cases)


def test_reading_stops_at_a_flood_of_faults(tmp_path):
    (tmp_path / "a.jsonl").write_text("x\n" * 2 * MAX_FAULTS)
    with pytest.raises(TableError, match="stopped after") as caught:
        read_cases(tmp_path)
    assert len(caught.value.faults) == MAX_FAULTS + 1


def test_a_stream_is_read_as_it_is_used_and_left_open():
    stream = io.BytesIO(b"request\n" * 100_000)
    cases = stream_cases(stream)
    assert next(cases).text == "request"
    cases.close()
    assert stream.tell() < 100_000


def test_history():
    turns = parse_history(["a", {"text": "b", "route": "r", "missing": ["n"]}, Turn("c")])
    assert turns == (Turn("a"), Turn("b", "r", missing=("n",)), Turn("c"))
    for bad in ("a", [1], [{"text": "a", "rout": "r"}]):
        with pytest.raises(RequestError):
            parse_history(bad)


@pytest.mark.parametrize(
    ("rows", "last"),
    [
        ('text,route\nhi,a\n"cheap monitor,buy\nrefund me,refund\nthe 27",buy\n', 5),
        ('text, route\nhi, a\n"cheap monitor, buy\n\n退款, \nthe 27", buy\n', 6),
        ('text\nhi\n"cheap monitor\nrefund me\nthe 27"\n', 5),
        ('route;text;tags\na;hi\nbuy;"显示器\nbuy;要27";zh\n', 4),
    ],
)
def test_a_stray_quote_does_not_swallow_rows(tmp_path, rows, last):
    (tmp_path / "c.csv").write_text(rows, "utf-8")
    with pytest.raises(TableError, match=f"c.csv:3: a quote here is closed on line {last}"):
        read_cases(tmp_path / "c.csv")


@pytest.mark.parametrize(
    "text",
    [
        "Hi,\nrefund me",
        "Hello, team\nit broke, sadly\nBob",
        "fix this:\nid,name\n1,bob",
        "你好，\n退款",
    ],
)
def test_a_cell_of_several_lines_is_one_request(tmp_path, text):
    (tmp_path / "c.csv").write_text(f'text,route\n"{text}",a\n', "utf-8")
    (tmp_path / "d.csv").write_text(f'text\n"{text} A1001"\n', "utf-8")
    assert [case.text for case in read_cases(tmp_path)] == [text, f"{text} A1001"]
