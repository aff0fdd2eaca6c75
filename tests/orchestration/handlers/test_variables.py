import html
import json
import re
from urllib.parse import quote, quote_plus

import pytest

from routekit.orchestration.handlers.variables import Variables

SECRET = 'a/b+c= "é\\&<😀9'


def hidden(monkeypatch, name, value, said, before=""):
    monkeypatch.setenv(name, value)
    variables = Variables()
    variables.read(re.search(r"\$\{(\w+)()?\}", f"{before}${{{name}}}"))
    return variables.hide(said, in_result=True)


@pytest.mark.parametrize(
    "spelt",
    [
        quote(SECRET),
        quote_plus(SECRET).lower(),
        quote(quote(SECRET, "")),
        json.dumps(SECRET)[1:-1].replace("/", "\\/").replace("+", "\\u002B"),
        json.dumps(json.dumps(SECRET)[1:-1])[1:-1],
        html.escape(SECRET),
    ],
)
def test_a_secret_is_hidden_however_the_reply_spells_it(monkeypatch, spelt):
    assert hidden(monkeypatch, "TOKEN", SECRET, f"got {spelt}.") == "got ${TOKEN}."


@pytest.mark.parametrize(
    ("name", "value", "before"),
    [
        ("GITHUB_PAT", "swordfish", ""),
        ("STRIPE_KEY", "swordfish", ""),
        ("ACME", "x8Kq2mZp41Lw", ""),
        ("ACME", "swordfish", "Bearer "),
        ("ACME", "swordfish", "https://api.example/?key="),
    ],
)
def test_a_secret_needs_no_known_name(monkeypatch, name, value, before):
    assert hidden(monkeypatch, name, value, {value: [value]}, before) == {
        f"${{{name}}}": [f"${{{name}}}"]
    }


@pytest.mark.parametrize("value", ["us-east-1", "http://127.0.0.1:8080/v1", "OpenAI", "PROJ-12"])
def test_a_plain_setting_stays_in_a_result(monkeypatch, value):
    assert hidden(monkeypatch, "ISSUE_KEY", value, value) == value
