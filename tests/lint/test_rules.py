"""What the examples in the manual do not show: exact lines, edges and false alarms."""

import textwrap

import pytest

from routekit.lint.likeness import Neighbour, clusters
from routekit.lint.linter import lint

FORECAST = "Get the weather forecast for a city."


@pytest.fixture
def found(tmp_path):
    def findings(rule, text):
        path = tmp_path / "routes.yaml"
        path.write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
        return [problem.finding for problem in lint(path, only=[rule]).problems]

    return findings


def among(rule, *routes, **settings):
    report = lint({"settings": settings, "routes": list(routes)}, only=[rule], everything=True)
    return [problem.finding for problem in report.problems]


def lines(finding):
    return [party.location.line for party in finding.parties]


def test_similar_descriptions_are_clustered_and_ranked():
    first, second = among(
        "similar-descriptions",
        {"id": "a", "description": "Translate a text into another language."},
        {"id": "b", "description": "Render a passage in a foreign language."},
        *({"id": f"w{n:02}", "description": FORECAST} for n in range(30)),
        {"id": "z", "description": "Reset a forgotten password."},
    )
    assert (len(first.routes), first.details["score"]) == (30, 1)
    assert (second.routes, second.details["shared_words"]) == (["a", "b"], ["language"])
    assert second.details["lexical"] < 0.3 < second.details["embedding"]


def test_a_chain_of_lesser_matches_does_not_join_large_clusters():
    def pairs(count):
        matches = {own: [Neighbour(own ^ 1, 0.9, 0, None)] for own in range(2 * count)}
        for own in range(1, 2 * count - 1, 2):
            matches[own].append(Neighbour(own + 1, 0.88, 0, None))
        return matches

    assert clusters(pairs(2)) == [[0, 1, 2, 3]]
    assert sorted(map(len, clusters(pairs(10)))) == [4, 8, 8]


def test_examples_excuse_related_descriptions_but_not_copies():
    send = {"id": "send", "description": "Send an email"}
    read = {"id": "read", "description": "Reply to an email"}
    assert among("similar-descriptions", send, read)
    send["examples"], read["examples"] = ["write to Bo"], ["any new mail?"]
    assert not among("similar-descriptions", send, read)
    assert among("similar-descriptions", send, read | {"description": "Sends emails."})


def test_a_not_for_excuses_siblings_that_have_examples():
    refund = {
        "id": "refund",
        "description": "Refund an order. Use when the customer asks for their money back.",
        "examples": ["refund me"],
    }
    status = {
        "id": "status",
        "description": "Report on a refund. Use when the customer is waiting for their money.",
        "examples": ["has my refund been paid"],
    }
    assert among("similar-descriptions", refund, status)
    assert not among("similar-descriptions", refund, status | {"not_for": "A new refund."})


def test_descriptions_that_the_encoder_cannot_read_are_compared_by_their_words():
    texts = {"a": "查询快递物流", "b": "修改登录密码", "c": "查询快递的物流"}
    routes = [{"id": name, "description": text} for name, text in texts.items()]
    (finding,) = among("similar-descriptions", *routes, encoder="english")
    assert (finding.routes, finding.details["embedding"]) == (["a", "c"], None)


def test_descriptions_of_stop_words_alone():
    routes = [{"id": "a", "description": "it is"}, {"id": "b", "description": "?"}]
    assert not among("similar-descriptions", *routes, encoder="none")


def test_confusion_names_the_examples_at_fault_and_caches_no_fold(found, home):
    (finding,) = found(
        "confused-routes",
        """
        settings: {encoder: none}
        routes:
          - id: parcel
            examples: [where is my parcel, track my parcel, has my parcel shipped, parcel is late]
            model_examples:
              - reset my password please
          - id: password
            examples: [reset my password, forgot my password, change my password, new password]
            model_examples:
              - where is my parcel today
        """,
    )
    assert {6, 10} <= set(lines(finding))
    assert finding.details["tested"] == 10
    assert not list(home.glob("compiled/*.npz"))


def test_a_repeated_example_gives_each_line(found):
    (finding,) = found(
        "duplicate-example",
        """
        routes:
          - id: a
            examples:
              - hello
              - 查詢訂單！
          - id: b
            model_examples:
              - 查询订单
        """,
    )
    assert (finding.routes, lines(finding)) == (["a", "b"], [5, 8])


def test_a_repeated_keyword_names_the_winner():
    (finding,) = among(
        "duplicate-keyword",
        {"id": "a", "keywords": ["ＳＱＬ"], "priority": 2},
        {"id": "b", "keywords": ["sql"]},
    )
    assert "`a` scores higher" in finding.message


def test_a_thief_is_reported_once_with_all_that_it_takes(found):
    (finding,) = found(
        "keyword-steals-examples",
        """
        routes:
          - id: track
            patterns: ['order']
          - id: cancel
            keywords: [scrap]
            examples:
              - cancel my order
              - scrap my order
              - drop this order
        """,
    )
    assert lines(finding) == [3, 7, 9]


@pytest.mark.parametrize(
    ("field", "text", "reported"),
    [
        ("keywords", "The", True),
        ("keywords", "的", True),
        ("keywords", "how to", True),
        ("keywords", "who are you", False),
        ("keywords", "/me", False),
        ("keywords", "会员", False),
        ("patterns", "refund|", True),
        ("patterns", ".+", True),
        ("patterns", r"^\d+$", False),
    ],
)
def test_stop_words(field, text, reported):
    assert bool(among("stop-word-keyword", {"id": "a", field: [text]})) == reported


@pytest.mark.parametrize(
    ("route", "reported"),
    [
        ({"keywords": ["bill"]}, True),
        ({"patterns": ["^/pay"]}, True),
        ({"keywords": ["bill"], "examples": ["what do I owe"]}, False),
        ({"keywords": [{"text": "bill", "weight": 5}]}, False),
        ({"description": "Explain a bill."}, False),
    ],
)
def test_unreachable_routes(route, reported):
    rival = {"id": "a", "keywords": ["bill"], "patterns": ["^/pay"], "priority": 5}
    assert bool(among("unreachable-route", rival, {"id": "b", **route})) == reported
    assert not among("unreachable-route", rival | {"fallback": "b"}, {"id": "b", **route})


def test_a_catch_all_pattern_leaves_no_way_to_a_described_route():
    routes = [{"id": "a", "patterns": [".+"]}, {"id": "b", "description": FORECAST}]
    assert [finding.routes for finding in among("unreachable-route", *routes)] == [["b", "a"]]


def test_an_out_of_scope_request_points_at_the_keyword(found):
    (finding,) = found(
        "counterexample-reaches-route",
        """
        settings: {encoder: none}
        out_of_scope:
          - tell me a joke about the weather
        routes:
          - id: weather
            keywords: [weather]
        """,
    )
    assert lines(finding) == [3, 6]


def test_on_empty_is_a_link_too():
    (finding,) = among(
        "risky-fallback",
        {"id": "a", "keywords": ["a"], "risk": "write", "on_empty": "b"},
        {"id": "b", "keywords": ["b"], "risk": "dangerous"},
    )
    assert "`on_empty`" in finding.message


def test_a_description_that_only_reads_clears_the_id():
    assert among("understated-risk", {"id": "refund", "keywords": ["x"]})
    assert not among("understated-risk", {"id": "refund", "description": "查询退款进度"})


def test_an_http_method_shows_risk():
    handler = {"http": {"method": "DELETE", "url": "https://example.com/pets"}}
    route = {"id": "pets", "keywords": ["pet"], "risk": "read", "handler": handler}
    assert "dangerous" in among("understated-risk", route)[0].fix


@pytest.mark.parametrize(
    ("text", "reported"),
    [
        ("退款、退货", True),
        ("refund, return", True),
        ("a|b", True),
        ("1,000", False),
        ("好，", False),
    ],
)
def test_joined_keywords(text, reported):
    assert bool(among("joined-keywords", {"id": "a", "keywords": [text]})) == reported


def test_slips_inside_parameters(found):
    table = r"""
        routes:
          - id: a
            keywords: [a]
            extract: {size: "\bXL\b"}
            parameters:
              required: [sise]
              colour: {type: string}
              properties:
                size:
                  enum: [大，小]
                  maxlength: 3
                  example: 大
                  x-order: 1
                  nullable: true
                requird: {type: string}
        """
    assert [lines(f) for f in found("unknown-schema-keyword", table)] == [[6], [7], [11]]
    assert [lines(f) for f in found("joined-keywords", table)] == [[10]]
    assert [lines(f) for f in found("backspace-in-pattern", table)] == [[4]]


@pytest.mark.parametrize(
    ("pattern", "reported"),
    [(r"in (\w+)", True), (r"A\w{4}", False), (r"\w+@\w+", False), (r"c:\\windows", False)],
)
def test_the_word_class(pattern, reported):
    route = {"id": "a", "patterns": [pattern]}
    assert bool(among("ascii-word-class", route | {"examples": ["北京天气"]})) == reported
    assert not among("ascii-word-class", route)


@pytest.mark.parametrize(
    ("text", "reported"),
    [("верни деньги", True), ("a café near me", False), ("what is the weather in 北京 now", False)],
)
def test_unreadable_text(text, reported):
    route = {"id": "a", "examples": [text]}
    assert bool(among("unreadable-text", route, encoder="english")) == reported


@pytest.mark.parametrize("description", ["TODO", "处理各种相关问题", "Get channel clips"])
def test_examples_make_up_for_a_vague_description(description):
    route = {"id": "getChannelClips", "description": description}
    assert among("vague-description", route)
    assert not among("no-usage-guidance", route)
    assert not among("vague-description", route | {"examples": ["show the clips"]})


@pytest.mark.parametrize(
    ("description", "reported"),
    [
        ("查询城市的实时天气。", True),
        ("查询城市天气。当用户问到气温时使用。", False),
        ("Search the wiki. Use it for company policy.", False),
    ],
)
def test_usage_guidance(description, reported):
    assert bool(among("no-usage-guidance", {"id": "a", "description": description})) == reported
