import pytest

from routekit.lint.actions import action_in_description, action_in_id


@pytest.mark.parametrize(
    ("description", "action"),
    [
        ("Delete a file.", "delete"),
        ("This tool permanently removes the user.", "removes"),
        ("Compose and send an email.", "send"),
        ("Close the account and erase their data.", "erase"),
        ("Transfer money between accounts.", "transfer"),
        ("Makes a payment to a supplier.", "makes a payment"),
        ("为已付款的订单办理退款。", "退款"),
        ("永久刪除聊天記錄", "删除"),
        ("整理邮件。Sends the digest.", "sends"),
        ("给客户发短信", "发短信"),
        ("Refund policy and time limits.", None),
        ("Explain how to cancel and delete your account.", None),
        ("List orders, refunds and cancellations.", None),
        ("Transfer fees by country.", None),
        ("Send a URL and get a summary.", None),
        ("Convert units. Send the amount as a number.", None),
        ("Payment methods that we accept.", None),
        ("查询退款进度", None),
        ("退款政策", None),
        ("查看已删除的文件", None),
        ("支付宝账单汇总", None),
    ],
)
def test_the_action_of_a_description(description, action):
    assert action_in_description(description) == action


@pytest.mark.parametrize(
    ("route", "action"),
    [
        ("delete_account", "delete"),
        ("github/deleteRepo", "delete"),
        ("mail__send", "send"),
        ("alarm_remove", "remove"),
        ("refund_status", None),
        ("refund_not_received", None),
        ("get_pending_delete", None),
        ("sender_lookup", None),
        ("payload", None),
    ],
)
def test_the_action_of_an_id(route, action):
    assert action_in_id(route) == action
