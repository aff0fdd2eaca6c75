import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from routekit.language.normalise import normalise


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  RESET   My\tPassword ", "reset my password"),
        ("開通ＶＩＰ，謝謝", "开通vip,谢谢"),
        ("註銷帳號", "注销账号"),
        ("帳篷", "帐篷"),
        ("查快\u200b递\ufeff", "查快递"),
        ("re\xadfund\u202e", "refund"),
        ("退\udcff款\0", "退款"),
        ("\x1b[1;31mred\x1b[0m \x1b]8;;http://example.com\x07link\x1b]8;;\x1b\\", "red link"),
        ("don’t Straße", "don't strasse"),
        ("cafe\u200b\u0301", "café"),
        ("one \r\n\r\n two\u2028three\u3000four", "one\ntwo\nthree four"),
        ("\u200b \n", ""),
        ("不 要 退 款，查　快　递", "不要退款,查快递"),
        ("好 查快递 谢谢", "好 查快递 谢谢"),
    ],
)
def test_spellings(text, expected):
    assert normalise(text) == expected


def test_no_control_or_format_character_is_left():
    everything = map(chr, range(sys.maxunicode + 1))
    unseen = "".join(c for c in everything if unicodedata.category(c) in ("Cc", "Cf", "Cs"))
    assert normalise(unseen) == ""


def test_the_working_directory_cannot_change_the_conversion(tmp_path):
    (tmp_path / "t2s.json").write_text("{}")
    code = "from routekit.language.normalise import *; assert normalise('\\u8ca8') == '\\u8d27'"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)


AWKWARD = st.sampled_from("查\x1b[]m\u200b\u0301\u0345 \nİẞǰ薴乾隆帳號´ŉﷺ\udc80")


@given(st.lists(AWKWARD | st.characters()).map("".join))
def test_normalising_is_idempotent_and_gives_valid_text(text):
    once = normalise(text)
    assert normalise(once) == once
    assert once.encode().decode() == once.strip()


@given(st.text(st.characters(min_codepoint=0x21, max_codepoint=0x7E)))
def test_width_case_and_invisible_characters_make_no_difference(text):
    disguised = "\u200d".join(chr(ord(character) + 0xFEE0) for character in text.upper())
    assert normalise(disguised) == normalise(text)
