from dataclasses import replace
from pathlib import Path

import pytest

from routekit.core.errors import RoutekitError
from routekit.server.callers import Callers
from routekit.server.options import Options

SECRET = "a-secret-of-twenty-five-x"
DEFAULTS = Options(Path("routes"), None, True, "127.0.0.1", 0, (), None, False, None, 1024, 8)


@pytest.mark.parametrize(
    "given",
    [
        {"host": "0.0.0.0"},
        {"host": "::"},
        {"host": ""},
        {"allowed_hosts": ("router.example",)},
        {"allow_run": True},
    ],
)
def test_exposure_and_running_need_a_token(given):
    with pytest.raises(RoutekitError, match="needs a token"):
        Callers(replace(DEFAULTS, **given))


@pytest.mark.parametrize(
    ("tokens", "said"),
    [
        ({"ROUTEKIT_TOKEN": ""}, "empty"),
        ({"ROUTEKIT_TOKEN": "short"}, "at least 16"),
        ({"ROUTEKIT_TOKEN": SECRET, "ROUTEKIT_APPROVER_TOKEN": SECRET}, "given twice"),
    ],
)
def test_a_weak_or_shared_token_is_refused(monkeypatch, tokens, said):
    for name, token in tokens.items():
        monkeypatch.setenv(name, token)
    with pytest.raises(RoutekitError, match=said):
        Callers(DEFAULTS)


@pytest.mark.parametrize(
    "text",
    [
        "",
        SECRET,
        f"tokens: [{SECRET}]",
        f"tokens: [{{name: a, token:{SECRET}}}]",
        f"tokens: [{{name: a, token: *{SECRET}}}]",
        f"tokens: [{{name: a, env: {SECRET}}}]",
        f"tokens: [{{name: a, token: {SECRET}, max_rsk: read}}]",
        f"tokens: [{{name: a, token: {SECRET}, role: admin}}]",
        f"tokens:\n- name: a\n  token: {SECRET}\n  allow:\n",
        "tokens: [{name: a}]",
    ],
)
def test_a_faulty_file_is_refused_without_quoting_a_token(tmp_path, text):
    (tmp_path / "tokens.yaml").write_text(text)
    with pytest.raises(RoutekitError, match=r"tokens\.yaml") as caught:
        Callers(replace(DEFAULTS, tokens=tmp_path / "tokens.yaml"))
    assert SECRET[:12] not in str(caught.value)


def test_a_file_saved_on_windows_with_a_token_of_digits(tmp_path):
    text = "\ufefftokens:\r\n  - name: 商店\r\n    token: 01234567890123456789\r\n"
    (tmp_path / "tokens.yaml").write_bytes(text.encode())
    callers = Callers(replace(DEFAULTS, tokens=tmp_path / "tokens.yaml"))
    assert callers.identify(b"bearer 01234567890123456789").name == "商店"


def test_revoking_the_last_token_opens_nothing(tmp_path):
    (tmp_path / "tokens.yaml").write_text("tokens: []")
    assert Callers(replace(DEFAULTS, tokens=tmp_path / "tokens.yaml")).identify(b"") is None


def test_two_projects_on_one_machine_share_no_caller():
    here, there = (Callers(replace(DEFAULTS, table=Path(p))) for p in ("a/routes", "b/routes"))
    assert here.identify(b"").owner != there.identify(b"").owner


def test_a_token_counts_only_as_a_bearer_token(monkeypatch):
    monkeypatch.setenv("ROUTEKIT_TOKEN", SECRET)
    identify = Callers(DEFAULTS).identify
    assert identify(f"bearer {SECRET}".encode()).name == "default"
    assert identify(f"Basic {SECRET}".encode()) is None
