import asyncio
from contextlib import suppress

import httpx
import pytest

from routekit.core.errors import EncoderUnavailableError, LLMUnavailableError
from routekit.core.table import LLMSettings
from routekit.llm.client import open_llm
from routekit.llm.embeddings import embed
from routekit.llm.endpoint import TABLE_PROVIDERS, chat_model
from routekit.llm.transport import transport
from tests.llm_server import KEY, LLMServer, Status

AMBIENT = "a-key-for-the-real-provider"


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


def test_the_program_s_own_requests_still_follow_redirects(llm_server, provider):
    async def post():
        async with httpx.AsyncClient(follow_redirects=True) as client:
            return await client.post(llm_server.url, json={"model": "any"})

    transport()
    llm_server.script(Status(307, location=provider.url))
    assert asyncio.run(post()).status_code == 200
