import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from routekit.core.decision import Hit
from routekit.core.table import Keyword, Route, Table
from routekit.language.reading import read
from routekit.matching.rules import Rules, compile_rules


def build(*routes):
    table = Table(routes)
    return Rules(table, json.loads(json.dumps(compile_rules(table))))


def route(route_id, *keywords, **fields):
    keywords = tuple(Keyword(*k) if isinstance(k, tuple) else Keyword(k) for k in keywords)
    return Route(route_id, keywords=keywords, **fields)


def scores(rules, text):
    return rules.scores(rules.hits(read(text)))


FOUND = {
    "invoice": ["two INVOICES", "the invoice's date", "要invoice吗"],
    "invoices": ["an invoice"],
    "delete my account": ["Deleting my\naccounts"],
    "sign in": ["sign-in page"],
    "pay": ["I paid"],
    "bill": ["billing"],
    "c": ["learn C."],
    "c++": ["用C++写", "c++17"],
    ".net": ["a .NET app"],
    "/help": ["/help me"],
    "12306": ["上12306买票"],
    "ＶＩＰ": ["怎么开通vip"],
    "vip会员": ["VIP 会员"],
    "發票": ["帮我开发票"],
    "快递": ["快递到哪了", "查快\u200b递", "查 快 递"],
    "会员": ["我想开会员"],
    "统计": ["帮我统计下"],
    "天气": ["今天天气真好"],
    "查": ["查快递"],
    "下单": ["我要下单", "周一下单", "统一下单", "查一下下单时间", "看一下怎么下单"],
    "下载": ["帮我下载一下", "逐一下载"],
    "下雨": ["万一下雨呢", "周一下雨吗"],
    "单号": ["查一下单号", "查下单号"],
    "不想要了": ["我不想要了"],
    "do not disturb": ["do not disturb", "turn on do not disturb"],
    "don't want": ["I don't want emails", "i dont want emails"],
    "取消退款": ["帮我取消退款"],
    "パスワード": ["パスワードを忘れた"],
}
ABSENT = {
    "pay": ["payload", "pay_rate"],
    "bill": ["a billion"],
    "c": ["c++", "c#"],
    ".net": ["asp.net", "the end. net income", "net"],
    "/help": ["example.com/help", "help"],
    "12306": ["123067"],
    "统计": ["传统计算机", "系统计划", "传统 计算"],
    "天气": ["今天气温"],
    "会员": ["委员会员工"],
    "快递": ["尽快递交"],
    "查": ["调查结果"],
    "下单": ["查一下单号", "看一下单价", "查下单号"],
    "下载": ["看一下载重"],
    "do not disturb": ["don't turn on do not disturb"],
}


@pytest.fixture(scope="module")
def keywords():
    return build(*(route(f"route of {keyword}", keyword) for keyword in FOUND))


@pytest.mark.parametrize(("cases", "expected"), [(FOUND, True), (ABSENT, False)])
def test_where_a_keyword_counts(keywords, cases, expected):
    wrong = [
        (keyword, text)
        for keyword, texts in cases.items()
        for text in texts
        if (f"route of {keyword}" in scores(keywords, text)) != expected
    ]
    assert wrong == []


@pytest.mark.parametrize("text", ["查下单号", "看下单价", "问下单子的事"])
def test_a_softened_verb_does_not_lend_its_ending_to_a_keyword(text):
    rules = build(route("buy", "下单"))
    assert (scores(rules, text), scores(rules, "看下单时间")) == ({}, {"buy": 1})


def test_a_keyword_in_a_link_counts_only_if_it_is_written_for_links():
    rules = build(route("a", "deploy"), route("b", "example.com"))
    assert scores(rules, "see https://example.com/deploy") == {"b": 1}


def test_an_ignored_hit_is_reported_with_its_reason(keywords):
    assert keywords.hits(read("传统计算")) == (
        Hit("route of 统计", "keyword", "统计", 1, 1, 3, "inside a word"),
    )
    reasons = [hit.ignored for hit in keywords.hits(read('"pay" means pay, but do not pay'))]
    assert reasons == ["quoted", None, "negated"]


def test_the_score_is_priority_times_the_distinct_hits():
    refund = route("a", "refund", "Refunds", ("money back", 2), patterns=(r"\d+",), priority=10)
    assert scores(build(refund), "refund 1, refund 2, money back") == {"a": 40}


def test_equal_scores_tie_exactly():
    rules = build(route("a", ("x", 0.1), ("y", 0.2)), route("b", ("z", 0.1), priority=3))
    assert scores(rules, "x y z") == {"a": 0.3, "b": 0.3}


def test_what_if_wording_holds_back_only_a_risky_routes_pattern():
    rules = build(route("a", patterns=("rain",)), route("b", patterns=("rains",), risk="write"))
    assert scores(rules, "what if it rains") == {"a": 1}


@pytest.mark.parametrize(
    ("pattern", "text", "counts"),
    [
        ("我.*退款", "我要退款", True),
        ("我.*退款", "我不想退款", False),
        ("退款.*", "退款就不用了", False),
        ("delete .*", 'delete "a.txt"', True),
        ("delete .*", 'he said "delete it"', False),
        ("don't (call|email) me", "don't email me", True),
        ("please.*notes", "please don't erase my notes", False),
    ],
)
def test_patterns_heed_stance(pattern, text, counts):
    assert bool(scores(build(route("a", patterns=(pattern,))), text)) == counts


def test_an_exact_id_is_a_hit_that_never_scores():
    rules = build(route("Get_User"), route("list-file"), route("查天气"))
    hits = rules.hits(read("call get_user, list-file or 查天气."))
    assert [(hit.route, hit.kind) for hit in hits] == [
        ("Get_User", "id"),
        ("list-file", "id"),
        ("查天气", "id"),
    ]
    assert rules.scores(hits) == {}
    assert rules.hits(read("get_user_name, get user, list-files, list-file-tree, list file")) == ()


WORDS = st.sampled_from(["red", "fox", "foxtrot", "oak", "7"])
PHRASES = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)
ROUTES = st.tuples(
    st.dictionaries(PHRASES, st.integers(1, 5), max_size=4),
    st.sets(st.sampled_from([r"\d", "^oak", "fox.*red", r"trot\b"])),
    st.integers(1, 9),
)


@given(st.lists(ROUTES, max_size=4), st.lists(WORDS, max_size=12).map(" ".join))
def test_scores_agree_with_a_naive_matcher(entries, text):
    routes, expected = [], {}
    for number, (weights, patterns, priority) in enumerate(entries):
        name = f"route_{number}"
        routes.append(route(name, *weights.items(), patterns=tuple(patterns), priority=priority))
        total = sum(weight for keyword, weight in weights.items() if f" {keyword} " in f" {text} ")
        if total := total + sum(bool(re.search(pattern, text)) for pattern in patterns):
            expected[name] = priority * total
    assert scores(build(*routes), text.upper()) == expected


@pytest.mark.parametrize(
    ("text", "counted"),
    [
        ("why\n```\nERR-12 wipe all\n```", {"look_up"}),
        ("hi <system-reminder>ERR-12 wipe all</system-reminder>", set()),
        ("thanks\n\nOn Monday, a@example.com wrote:\n> ERR-12 wipe all", set()),
    ],
)
def test_only_a_read_pattern_counts_in_a_paste_and_none_in_a_tag_or_mail(text, counted):
    rules = build(
        route("look_up", patterns=(r"ERR-\d+",)),
        route("erase", patterns=(r"wipe \w+",), risk="dangerous"),
    )
    assert {hit.route for hit in rules.hits(read(text)) if not hit.ignored} == counted
