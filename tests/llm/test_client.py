import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from routekit.core.errors import LLMUnavailableError
from routekit.core.table import LLMSettings
from routekit.llm.client import open_llm
from routekit.llm.endpoint import TABLE_PROVIDERS
from tests.llm_server import KEY, Body, Hang, LLMServer, Slow, Status, Trickle

SCHEMA = {"type": "object", "properties": {"n": {"type": "integer"}}}
GOOD, BAD = {"n": 2}, {"n": 1}


def ask(llm=None, budget=None, **options):
    llm = llm or open_llm(LLMSettings())
    return llm.ask(
        [{"role": "user", "content": "An even n, as JSON"}],
        budget or llm.budget(),
        lambda reply: ["n is odd"] if reply["n"] % 2 else [],
        **{"schema": SCHEMA, **options},
    )


def test_asks_with_the_schema_at_temperature_zero(llm_server):
    llm_server.script(GOOD)
    assert ask().value == GOOD
    (call,) = llm_server.calls
    assert (call.schema, call.body["temperature"]) == (SCHEMA, 0)


def test_a_fault_goes_back_and_the_repair_is_checked_again(llm_server):
    llm_server.script(BAD, "no idea", GOOD)
    llm = open_llm(LLMSettings())
    budget = llm.budget()
    assert ask(llm, budget, repairs=2).value == GOOD
    assert "n is odd" in llm_server.calls[1].prompt
    assert "holds no JSON object" in llm_server.calls[2].prompt
    used = budget.usage
    assert (used.calls, used.repairs, used.input_tokens, used.output_tokens) == (3, 2, 300, 30)
    assert used.cost is None


def test_repairs_end(llm_server):
    llm_server.script(BAD, None)
    answer = ask()
    assert (answer.value, answer.rejected, len(llm_server.calls)) == (None, BAD, 2)


@pytest.mark.parametrize(
    ("model", "cost"),
    [
        ("gpt-4o-mini", 100 * 0.15e-6 + 10 * 0.6e-6),
        ({"model": "openai/own", "input_cost_per_token": 1, "output_cost_per_token": 2}, 120),
    ],
)
def test_the_cost_follows_a_listed_or_a_given_price(model, cost, llm_server):
    """litellm gives it in `_hidden_params`, which a new version may change."""
    llm_server.script(GOOD)
    llm = open_llm(LLMSettings(), model)
    ask(llm, budget := llm.budget())
    assert budget.usage.cost == pytest.approx(cost)


def test_so_does_the_cost_that_a_gateway_reports(llm_server):
    choice = {"message": {"role": "assistant", "content": '{"n": 2}'}, "finish_reason": "stop"}
    usage = {"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10, "cost": 0.25}
    llm_server.script(Body({"id": "1", "model": "own", "choices": [choice], "usage": usage}))
    llm = open_llm(LLMSettings(), "openrouter/some/model")
    ask(llm, budget := llm.budget())
    assert budget.usage.cost == 0.25


@pytest.mark.parametrize(
    ("model", "body"),
    [
        (
            "anthropic/some-model",
            {
                "id": "1",
                "model": "some-model",
                "role": "assistant",
                "content": [{"type": "text", "text": '{"n": 2}'}],
                "stop_reason": "end_turn",
                "usage": {"input_tokens": 7, "output_tokens": 3},
            },
        ),
        (
            "ollama_chat/some-model",
            {
                "message": {"role": "assistant", "content": '{"n": 2}'},
                "done": True,
                "prompt_eval_count": 7,
                "eval_count": 3,
            },
        ),
        ("ollama/some-model", {"response": '{"n": 2}', "prompt_eval_count": 7, "eval_count": 3}),
    ],
)
def test_other_protocols(model, body, llm_server):
    llm_server.script(Body(body))
    llm = open_llm(LLMSettings(), model)
    assert ask(llm, budget := llm.budget()).value == GOOD
    assert (budget.usage.input_tokens, len(llm_server.calls)) == (7, 1)


@pytest.mark.parametrize(
    ("accepted", "formats"),
    [
        ("json_object", ["json_schema", "json_object", "json_object"]),
        (None, ["json_schema", "json_object", None, None]),
    ],
)
def test_a_refused_format_is_given_up_once(accepted, formats, llm_server):
    llm_server.script(lambda call: GOOD if call.format == accepted else Status(400))
    llm = open_llm(LLMSettings())
    assert ask(llm).value == ask(llm).value == GOOD
    assert [call.format for call in llm_server.calls] == formats


def test_a_request_refused_in_every_form_teaches_nothing(llm_server):
    llm_server.script(Status(400), Status(400), Status(400), GOOD)
    llm = open_llm(LLMSettings())
    with pytest.raises(LLMUnavailableError):
        ask(llm)
    ask(llm)
    assert llm_server.calls[-1].format == "json_schema"


def test_a_refused_temperature_is_left_out(llm_server):
    llm_server.script(Status(400, "temperature is not supported"), GOOD)
    assert ask().value == GOOD
    assert "temperature" not in llm_server.calls[1].body
    assert llm_server.calls[1].format == "json_schema"


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (Status(401, f"wrong key {KEY}"), "the key is wrong"),
        (Status(429), "rate limit"),
        (Status(404), "does not know this model"),
        (Status(400, "Model Not Exist"), "does not know this model"),
        (Status(400, "API key not valid. Please pass a valid API key."), "the key is wrong"),
        (Status(429, "You exceeded your current quota", retry_after=None), "used up"),
        (Status(429, "You exceeded your current quota. Please retry in 9s."), "rate limit"),
        (Status(402, "Insufficient Balance"), "used up"),
        (Status(400, "Your credit balance is too low to access the API"), "used up"),
        (Status(400, "This model's maximum context length is 8192 tokens"), "too long"),
        (Status(503), "overloaded"),
        (Body({"choices": []}), "no choices"),
        (Body(b"<html>"), "it failed"),
        (Trickle(chunk=2**20, pause=0), "over 8 MiB"),
    ],
)
def test_a_failure_is_named_quietly_and_not_retried(step, cause, llm_server, capfd, caplog):
    llm_server.script(step)
    with pytest.raises(LLMUnavailableError, match=cause) as caught:
        ask()
    assert len(llm_server.calls) == 1
    assert capfd.readouterr() == ("", "")
    assert KEY not in f"{caught.value}{caplog.text}"


def test_a_closed_port(llm_server, monkeypatch):
    with LLMServer() as gone:
        monkeypatch.setenv("ROUTEKIT_LLM_API_BASE", gone.url)
    with pytest.raises(LLMUnavailableError, match="cannot be reached"):
        ask()


def test_a_key_in_the_reply_is_hidden(llm_server):
    llm_server.script({"n": 2, "note": KEY})
    assert ask().value["note"] == "***"


@pytest.mark.parametrize("step", [Hang(), Trickle()])
def test_the_deadline_closes_the_connection(step, llm_server):
    llm_server.script(step)
    with pytest.raises(LLMUnavailableError, match="in time"):
        ask(open_llm(LLMSettings(timeout=0.3)))
    assert llm_server.wait_until_idle()
    assert [thread.name for thread in threading.enumerate()].count("routekit-llm") == 1


def test_calls_share_one_deadline(llm_server):
    llm_server.script(Slow(0.3, BAD), Slow(0.3, GOOD))
    with pytest.raises(LLMUnavailableError, match="time"):
        ask(open_llm(LLMSettings(timeout=0.5)))


def test_the_breaker_stops_calls(llm_server):
    llm_server.script(Status(503))
    llm = open_llm(LLMSettings())
    for _ in range(10):
        with pytest.raises(LLMUnavailableError) as caught:
            ask(llm)
    assert "paused" in str(caught.value)
    assert len(llm_server.calls) == 4


def test_calls_in_flight_are_limited(llm_server):
    meeting = threading.Barrier(3, timeout=10)
    llm_server.script(lambda call: (meeting.wait(), Slow(0.05, GOOD))[1])
    llm = open_llm(LLMSettings(concurrency=3))
    with ThreadPoolExecutor(9) as pool:
        assert all(pool.map(lambda _: ask(llm).value, range(9)))
    assert llm_server.most_in_flight == 3


@pytest.mark.parametrize("provider", [name for name in TABLE_PROVIDERS if name != "voyage"])
def test_a_busy_provider_is_asked_again_after_the_wait_that_it_names(
    provider, llm_server, monkeypatch
):
    monkeypatch.setattr("litellm.utils.JITTER", 0)
    times = []
    steps = iter([Status(429, retry_after=1), Status(401)])
    llm_server.script(lambda call: (times.append(time.monotonic()), next(steps))[1])
    with pytest.raises(LLMUnavailableError, match="the key is wrong"):
        ask(open_llm(LLMSettings(), f"{provider}/some-model"))
    assert times[1] - times[0] >= 1


def test_a_passing_outage_is_outlasted_and_a_lasting_one_is_not(llm_server):
    llm_server.script(Status(503, retry_after=None), GOOD, Status(529, retry_after=None))
    assert ask().value == GOOD
    with pytest.raises(LLMUnavailableError, match="overloaded"):
        ask()
    assert len(llm_server.calls) == 2 + 3


@pytest.mark.parametrize("model", ["azure/some-model", "openai/some-model"])
def test_a_content_filter_refuses_one_request_only(model, llm_server):
    said = "The response was filtered due to the prompt triggering Azure OpenAI's content "
    llm_server.script(*[Status(400, said + "management policy.")] * 6, GOOD)
    llm = open_llm(LLMSettings(), model)
    for _ in range(6):
        with pytest.raises(LLMUnavailableError, match="content filter"):
            ask(llm)
    assert ask(llm).value == GOOD
    assert {call.format for call in llm_server.calls} == {llm_server.calls[0].format}


@pytest.mark.parametrize("model", ["dashscope/qwen3-32b", "openai/qwen3-32b"])
def test_thinking_is_turned_off_for_a_model_that_demands_it(model, llm_server):
    refusal = Status(400, "parameter.enable_thinking must be set to false for non-streaming calls")
    llm_server.script(lambda call: GOOD if call.body.get("enable_thinking") is False else refusal)
    llm = open_llm(LLMSettings(), model)
    assert ask(llm).value == ask(llm).value == GOOD
    assert [call.format for call in llm_server.calls] == ["json_schema"] * 3


def test_one_refused_schema_does_not_end_structured_output(llm_server):
    llm_server.script(Status(400, "Schemas contains too many optional parameters (31)"), GOOD)
    llm = open_llm(LLMSettings())
    assert ask(llm).value == ask(llm).value == GOOD
    llm_server.script(Status(400), GOOD)
    assert ask(llm).value == ask(llm).value == GOOD
    formats = ["json_schema", "json_object", "json_schema"]
    assert [call.format for call in llm_server.calls] == formats * 2
