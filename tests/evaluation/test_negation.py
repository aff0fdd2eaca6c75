import pytest

from routekit.evaluation.negation import negations


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Please delete my account.", "don't delete my account"),
        ("can you cancel order A1001?", "don't cancel order a1001"),
        ("I'd like to close my profile please", "don't close my profile"),
        ("I want a refund", "I don't want a refund"),
        ("麻烦帮我注销账号", "不要注销账号"),
        ("把订单取消吧", "不要把订单取消"),
    ],
)
def test_a_request_is_refused(text, first):
    assert negations(text)[0] == first


@pytest.mark.parametrize(
    "text", ["how do I get a refund", "it broke, refund it", "don't email me", "我要怎么退款", ""]
)
def test_what_a_prefix_would_not_refuse_is_left_alone(text):
    assert negations(text) == []


def test_a_bare_chinese_order_is_negated_and_a_statement_is_not():
    assert negations("清空数据") == ["不要清空数据", "先别清空数据", "我不想清空数据"]
    assert negations("东西坏了") == negations("这个太贵") == []
