"""The words that say that a value is secret, in a field's name or before it in a sentence."""

import functools
import re

PASSWORDS = "password passwd passphrase passcode pwd 密码 密碼 口令".split()
CARD_CODES = ["cvv", "cvv2", "cvc", "cvc2", "security code", "安全码", "安全碼"]
_KEYS = "api access secret private account app signing encryption license".split()
CREDENTIALS = [
    *PASSWORDS,
    *CARD_CODES,
    *(f"{kind} key" for kind in _KEYS),
    *("secret", "token", "pin", "otp", "verification code", "pin code", "pin码", "pin碼"),
    *"密钥 密鑰 秘钥 秘鑰 私钥 私鑰 令牌 验证码 驗證碼".split(),
]
NUMBERS = [
    *("ssn", "social security number", "national id", "passport number", "card number"),
    *"身份证号 身份证号码 身份证 身份證號 身份證字號 身份證".split(),
    *"护照号 護照號 银行卡号 信用卡号".split(),
]
"""Of a person or a card. In a sentence they announce a value that is mostly digits."""

_ONLY_AS_NAMES = "authorization cookie credential credentials secrets pat dsn".split()
_ONLY_IN_SETTINGS = "key keys pass auth bearer session signature sig header headers tokens".split()
_IDENTIFYING = """
    issue project sort primary foreign partition cache idempotency public object row routing max
""".split()
"""After one of these, a key names something and opens nothing."""
_TRAILING = "value confirm confirmation again base hash b64 base64".split()
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


@functools.lru_cache(maxsize=1024)
def names_a_secret(name: str, *, in_settings: bool = False) -> bool:
    """By its last whole words: `apiKey` and `GITHUB_PAT` do, `issue_key` and `author` do not.

    `in_settings` is for variables and a program's options, where a bare `key` is a secret too.
    """
    words = [word.lower() for word in _WORDS.findall(name[-80:])]
    while len(words) > 1 and words[-1] in _TRAILING:
        words.pop()
    endings = {"".join(words[start:]) for start in range(len(words))}
    if not endings.isdisjoint(_NAMES) or name.lower().endswith(_UNSPACED):
        return True
    *before, last = words or [""]
    return in_settings and last in _ONLY_IN_SETTINGS and not set(before[-1:]) & set(_IDENTIFYING)


_NAMES = {word.replace(" ", "") for word in (*CREDENTIALS, *NUMBERS, *_ONLY_AS_NAMES)}
# Chinese has no spaces, and no other word ends as `PGPASSWORD` and `authtoken` do.
_UNSPACED = (*(name for name in _NAMES if not name.isascii()), "password", "token", "apikey")
