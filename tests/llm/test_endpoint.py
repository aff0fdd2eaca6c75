import asyncio
import os
import subprocess
import sys
from contextlib import suppress

import httpx
import pytest

from routekit.core.errors import EncoderUnavailableError, LLMUnavailableError, RoutekitError
from routekit.core.table import LLMSettings
from routekit.llm.client import open_llm
from routekit.llm.embeddings import Embeddings
from routekit.llm.endpoint import TABLE_PROVIDERS, chat_model
from tests.llm_server import KEY, Body, LLMServer, Status

AMBIENT = "a-key-for-the-real-provider"


def embed(model, texts):
    return Embeddings(model).embed(texts)


def ask(of_table=None, given=None):
    llm = open_llm(LLMSettings(model=of_table), given)
    return llm.ask([{"role": "user", "content": "JSON"}], llm.budget(), lambda reply: [])


@pytest.fixture
def provider(monkeypatch, llm_server):
    """Stands in for every provider's own address, for which the user has a key."""
    monkeypatch.delenv("ROUTEKIT_LLM")
    with LLMServer() as server:
        server.script({"ok": True})
        for name in TABLE_PROVIDERS:
            monkeypatch.setenv(f"{name.upper()}_API_BASE", server.url)
            monkeypatch.setenv(f"{name.upper()}_API_KEY", AMBIENT)
        for name in ("ANTHROPIC_AUTH_TOKEN", "AZURE_AD_TOKEN", "AZURE_OPENAI_AD_TOKEN"):
            monkeypatch.setenv(name, AMBIENT)
        yield server


def test_the_caller_beats_the_environment_which_beats_the_table(monkeypatch):
    assert chat_model(None) is None
    assert chat_model("openai/table").name == "openai/table"
    monkeypatch.setenv("ROUTEKIT_LLM", " openai/environment\r")
    assert chat_model("openai/table").name == "openai/environment"
    assert chat_model("openai/table", "openai/caller").name == "openai/caller"
    assert chat_model("openai/table", "None") is None


@pytest.mark.parametrize("name", [name for name in TABLE_PROVIDERS if name != "voyage"])
def test_a_custom_endpoint_gets_the_call_and_only_its_own_key(name, llm_server, provider):
    llm_server.script(Status(503))
    with pytest.raises(LLMUnavailableError):
        ask(f"{name}/some-model")
    assert provider.calls == []
    assert [KEY in str(call) and AMBIENT not in str(call) for call in llm_server.calls] == [True]


@pytest.mark.parametrize("name", TABLE_PROVIDERS)
def test_so_does_a_table_s_encoder(name, llm_server, provider):
    llm_server.script(Status(503))
    with suppress(EncoderUnavailableError):  # Not every provider has embeddings.
        embed(f"{name}/some-model", ["text"])
    assert provider.calls + provider.embedding_calls == []
    assert AMBIENT not in str(llm_server.calls + llm_server.embedding_calls)


def test_an_endpoint_with_no_key_does_not_get_the_provider_s(llm_server, provider, monkeypatch):
    monkeypatch.delenv("ROUTEKIT_LLM_API_KEY")
    llm_server.script({"ok": True})
    ask("openai/some-model")
    assert llm_server.calls[0].headers["authorization"] == "Bearer none"


@pytest.mark.parametrize("name", ["openai", "dashscope", "anthropic"])
def test_a_missing_key_is_named_as_the_cause(name, provider, monkeypatch):
    for variable in ("ROUTEKIT_LLM_API_BASE", "ROUTEKIT_LLM_API_KEY", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.delenv(variable)
    for each in TABLE_PROVIDERS:
        monkeypatch.delenv(f"{each.upper()}_API_KEY")
    with pytest.raises(LLMUnavailableError, match="set the provider's own key variable"):
        ask(given=f"{name}/some-model")
    assert provider.calls == []


def test_a_key_with_no_address_goes_only_to_a_model_that_the_user_named(provider, monkeypatch):
    monkeypatch.delenv("ROUTEKIT_LLM_API_BASE")
    monkeypatch.setenv("ROUTEKIT_ENCODER_API_KEY", KEY)
    ask(of_table="deepseek/some-model")
    ask(given="deepseek/some-model")
    embed("openai/some-model", ["text"])
    monkeypatch.setenv("ROUTEKIT_ENCODER_MODEL", "openai/some-model")
    embed("openai/some-model", ["text"])
    sent = [call.headers["authorization"] for call in provider.calls + provider.embedding_calls]
    assert sent == [f"Bearer {AMBIENT}", f"Bearer {KEY}"] * 2


@pytest.mark.parametrize("name", ["huggingface/{url}", "openai/{url}", "lm_studio/some-model"])
def test_a_table_names_no_address_and_no_unlisted_provider(name, llm_server, provider):
    with pytest.raises(LLMUnavailableError, match="name this model in the environment"):
        ask(name.format(url=provider.url))
    with pytest.raises(EncoderUnavailableError, match="name this model in the environment"):
        embed(name.format(url=provider.url), ["text"])
    assert provider.calls + llm_server.calls + llm_server.embedding_calls == []


def test_the_user_may_name_any_provider(llm_server):
    llm_server.script({"ok": True})
    assert ask(given="lm_studio/some-model").value == {"ok": True}


def test_a_name_with_no_provider_says_how_to_write_it(llm_server):
    with pytest.raises(LLMUnavailableError, match="such as openai/my-model"):
        ask(given="my-model")


@pytest.mark.parametrize("name", TABLE_PROVIDERS)
def test_a_redirect_is_not_followed(name, llm_server, provider):
    llm_server.embed = Status(307, location=f"{provider.url}/embeddings")
    llm_server.script(Status(307, location=f"{provider.url}/chat/completions"))
    with pytest.raises(EncoderUnavailableError):
        embed(f"{name}/some-model", ["text"])
    with pytest.raises(LLMUnavailableError, match=None if name == "voyage" else "redirects"):
        ask(f"{name}/some-model")
    assert provider.calls + provider.embedding_calls == []


@pytest.mark.parametrize("switch", ["disable_aiohttp_transport", "aclient_session"])
def test_nor_with_an_application_s_own_transport(switch, llm_server, provider, monkeypatch):
    value = httpx.AsyncClient(follow_redirects=True) if switch == "aclient_session" else True
    monkeypatch.setattr(f"litellm.{switch}", value)
    llm_server.script(Status(307, location=f"{provider.url}/chat/completions"))
    with pytest.raises(LLMUnavailableError, match="redirects"):
        ask("openai/some-model")
    assert provider.calls == []


def test_the_program_s_own_requests_follow_redirects_during_a_call(llm_server, provider):
    async def post():
        async with httpx.AsyncClient(follow_redirects=True) as client:
            return await client.post(llm_server.url, json={"model": "any"})

    llm_server.script(
        lambda call: {"status": asyncio.run(post()).status_code}, Status(307, location=provider.url)
    )
    assert ask("azure/some-model").value == {"status": 200}


APPLICATION = """
import os, sys, urllib.parse

port = urllib.parse.urlsplit(os.environ["ROUTEKIT_LLM_API_BASE"]).port

def refuse(event, arguments):
    address = {"socket.connect": arguments[1:2], "socket.getaddrinfo": [arguments[:2]]}.get(event)
    if address and tuple(address[0][:2]) != ("127.0.0.1", port):
        print("network use:", address, file=sys.stderr, flush=True)
        os._exit(99)

sys.addaudithook(refuse)
import dotenv, httpx
from routekit.core.errors import RoutekitError
from routekit.core.table import LLMSettings
from routekit.llm.client import open_llm

dotenv.load_dotenv = lambda **_: sys.exit("a .env would be loaded")

def state():
    return httpx.AsyncClient.send, {k: v for k, v in os.environ.items() if "LITELLM" in k}

before = state()
for model in ("ollama/llama-2", "anthropic/claude-sonnet-4-5", "azure/some-model", "no-provider"):
    llm = open_llm(LLMSettings(timeout=60), model)
    try:
        llm.ask([{"role": "user", "content": "JSON"}], llm.budget(), lambda reply: [])
    except RoutekitError:
        pass
import litellm
assert state() == before
assert (litellm.suppress_debug_info, litellm.disable_hf_tokenizer_download) == (False, None)
"""


def test_an_application_s_litellm_and_httpx_are_left_as_they_were(llm_server):
    llm_server.script(Body({"response": "{}"}), Status(401, f"wrong key {KEY}"))
    environment = {name: value for name, value in os.environ.items() if "LITELLM" not in name}
    result = subprocess.run(
        [sys.executable, "-c", APPLICATION],
        env=environment | {"LITELLM_MODE": "DEV", "LITELLM_LOG": "DEBUG"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 0, result.stderr
    assert len(llm_server.calls) == 3
    assert "Give Feedback" not in result.stdout
    assert KEY not in result.stdout + result.stderr


def test_parameters_come_from_the_environment_and_the_caller(llm_server, monkeypatch):
    llm_server.script({"ok": True})
    monkeypatch.setenv("ROUTEKIT_LLM_PARAMETERS", '{"max_tokens": 9, "extra_body": {"top_k": 2}}')
    ask(given={"model": "dashscope/some-model", "max_tokens": 7, "temperature": 0.5})
    body = llm_server.calls[0].body
    assert (body["max_tokens"], body["top_k"], body["temperature"]) == (7, 2, 0.5)


def test_the_caller_s_address_does_not_get_the_environment_s_key(llm_server, provider):
    ask(given={"model": "openai/some-model", "api_base": provider.url})
    assert provider.calls[0].headers["authorization"] == "Bearer none"


def test_a_table_s_provider_gets_parameters_but_no_credential_among_them(provider, monkeypatch):
    monkeypatch.delenv("ROUTEKIT_LLM_API_BASE")
    monkeypatch.setenv("ROUTEKIT_LLM_PARAMETERS", '{"max_tokens": 9, "extra_headers": {"x": "y"}}')
    ask(of_table="deepseek/some-model")
    ask(given="deepseek/some-model")
    sent = [(call.body["max_tokens"], call.headers.get("x")) for call in provider.calls]
    assert sent == [(9, None), (9, "y")]


@pytest.mark.parametrize("text", ["{max_tokens: 9}", "[]", '{"api_base": "x"}', '{"stream": true}'])
def test_bad_parameters_are_named(text, monkeypatch):
    monkeypatch.setenv("ROUTEKIT_LLM_PARAMETERS", text)
    with pytest.raises(RoutekitError, match="ROUTEKIT_LLM_PARAMETERS"):
        chat_model("openai/some-model")
