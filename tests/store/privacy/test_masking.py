import pytest

from routekit.core.table import Route
from routekit.importers.conversion.secrets import Secrets
from routekit.language.secret_words import names_a_secret
from routekit.store.privacy.masking import (
    MASK,
    extractable_secrets,
    mask,
    mask_arguments,
    mask_data,
    secret_values,
)
from routekit.store.privacy.personal import contact_details_in

FILL = "a1B2" * 9


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ("use {} please", "sk-proj-" + FILL),
        ("用{}查一下", "sk-" + FILL),
        ("push with {}.", "ghp_" + FILL),
        ("{} is mine", "AKIA" + "A1" * 8),
        ("slack {}", "xoxb-123-" + FILL),
        ("slack {}", "xoxb-1234-5678-abcd-efgh"),
        ("jwt {} expired", f"eyJ{FILL}.{FILL}.{FILL}"),
        ("here {} ok", "-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY-----"),
        ("here {}", "-----BEGIN PRIVATE KEY-----\ncut short"),
        ("open postgresql://bob:{}@db/shop", "p@ss"),
        ("Authorization: Bearer {}", FILL),
        ("Authorization: Basic {}", "Ym9iOmh1bnRlcjI="),
        ("password={}", "swordfish"),
        ("export AWS_SECRET_ACCESS_KEY={}", "abc/DEF+ghi"),
        ('{{"api_key": "{}", "n": 1}}', "two words"),
        ("My Password is {}, log me in", "hunter2"),
        ("my password is {}", "hunter2!"),
        ("my password is {}.", "swordfish"),
        ("my password is '{}'", "correct horse"),
        ("change my password to {} now", "Tr0ub4dor&3"),
        ("login bob password {}", "hunter2"),
        ("mysql --password {}", "hunter2"),
        ("my pin is {}", "4821"),
        ("the verification code is {}", "552910"),
        ("我的密码是{}，帮我登录", "abc123"),
        ("我的密码是{}", "swordfish"),
        ("密码：{}", "qwerty"),
        ("把密碼改成 {} 吧", "Xy_99"),
        ("验证码{}", "552910"),
        ("token是{}", "abc123def"),
        ("card {} 12/27", "4111 1111 1111 1111"),
        ("order 12 {} please", "4111-1111-1111-1111"),
        ("用{}付款", "5555555555554444"),
        ("amex {}.", "3782 822463 10005"),
        ("卡是{}", "6222 0202 0011 2233 446"),
        ("A1737 cvv {}", "737"),
        ("the CVC is {}", "737"),
        ("安全码{}", "737"),
        ("我是{}", "11010519491231002X"),
        ("身份证号是{}", "110105194912310021"),
        ("I am {}", "536-90-4399"),
        ("my ssn is {}", "536904399"),
        ("passport number {}", "E12345678"),
        ("pay {} now", "GB82 WEST 1234 5698 7654 32"),
    ],
)
def test_credentials_are_masked(template, secret):
    masked = mask(template.format(secret))
    assert masked == template.format(MASK)
    assert mask(masked) == masked


@pytest.mark.parametrize(
    "text",
    [
        "I forgot my password",
        "my password is not working",
        "my password is wrong, help",
        "change my password to something stronger",
        "what is the token limit",
        "max_tokens=4096",
        "reset the password for order A1001",
        "shopping 2024 and spinning: yes",
        "a task-oriented-dialogue-system on sk-learn",
        "忘记密码了，订单A1001怎么办",
        "密码是什么",
        "order 4111111111111112 and 1234567812345670",
        "parcel 9400111899223197428490 at 2027-01-31 09:00",
        "pi is 3.4111111111111111",
        "身份证丢了，订单12345678",
        "the ring bearer arrives.",
        "see https://example.com:8080/a@b",
    ],
)
def test_talk_about_credentials_is_kept(text):
    assert mask(text) == text


def test_a_known_secret_is_found_however_it_is_spelt():
    assert mask("ＡＢＣ１２３ or abc123", ["Abc123"]) == f"{MASK} or {MASK}"
    assert mask("?q=a%20b%27c", ["a b'c"]) == f"?q={MASK}"
    assert mask("7 of A1007", ["7", ""]) == f"{MASK} of A1007"
    assert mask(f"{MASK} ask", ["ask"]) == f"{MASK} {MASK}"


SCHEMA = {
    "$defs": {"hidden": {"type": "string", "writeOnly": True}},
    "properties": {
        "a": {"format": "password"},
        "b": {"anyOf": [{"$ref": "#/$defs/hidden"}, {"type": "null"}]},
        "cards": {"items": {"properties": {"number": {"secret": True}}}},
        "env": {"additionalProperties": {"secret": True}},
        "note": {"writeOnly": False},
    },
}


def test_secret_arguments_are_masked_at_any_depth_and_wherever_they_recur():
    arguments = {
        "a": "first",
        "b": "second",
        "cards": [{"number": 4111, "name": "Bo"}],
        "env": {"X": "third"},
        "note": "was second",
    }
    assert secret_values(SCHEMA, arguments) == ["first", "second", "4111", "third"]
    assert mask_arguments(SCHEMA, arguments) == {
        "a": MASK,
        "b": MASK,
        "cards": [{"number": MASK, "name": "Bo"}],
        "env": {"X": MASK},
        "note": f"was {MASK}",
    }


def test_fields_named_as_credentials_are_masked():
    data = {"headers": {"Authorization": "x"}, "apiKey": "y", "max_tokens": 5, "has_pin": True}
    assert mask_data(data) == data | {"headers": {"Authorization": MASK}, "apiKey": MASK}


@pytest.mark.parametrize(
    "name", ["GITHUB_PAT", "PGPASSWORD", "x-api-key", "cardNumber", "登录密码"]
)
def test_a_secret_name_is_known_by_its_words(name):
    assert mask_data({name: "x"}) == {name: MASK}


@pytest.mark.parametrize("name", ["issue_key", "author", "compat", "spin", "secretary", "passes"])
def test_other_names_are_no_secrets_anywhere(name):
    assert mask_data({name: "x"}) == {name: "x"}
    assert not names_a_secret(name, in_settings=True)
    assert Secrets("db").command(["server", f"--{name}", "bob"])[-1] == "bob"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("call me on (555) 123-4567", True),
        ("电话13812345678，谢谢", True),
        ("+49 30 901820 is mine", True),
        ("write to ann@example.com", True),
        ("order 20270131 came on 2027-01-31 for 1,200.50", False),
    ],
)
def test_contact_details(text, expected):
    assert any(contact_details_in(text)) is expected


def test_only_secret_parameters_are_looked_for_in_text():
    route = Route("r", parameters=SCHEMA, extract={"a": r"code (\d+)", "note": r"N\d"})
    assert extractable_secrets(route, "N1 code 12, no, CODE ３４") == ["12", "34"]


def test_a_text_with_too_many_secrets_to_search_for_is_masked_whole():
    lines = [f"password: Zebra{number}x" for number in range(101)]
    assert mask("\n".join(lines[:100])).count(MASK) == 100
    assert mask("\n".join(lines)) == MASK
