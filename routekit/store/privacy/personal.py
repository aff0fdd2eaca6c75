"""Finds the numbers that identify a card, an account or a person."""

import importlib
import re
import unicodedata
from collections.abc import Iterator

_NUMBERS = [
    # The issuers' own ranges and lengths, since one in ten of all long numbers passes Luhn's check.
    (
        "luhn",
        r"""(?=4|5[1-5]|2[2-7]|35|6[025])\d{4}([ .-]?)\d{4}\1\d{4}\1\d{4}
              | 3[47]\d\d([ .-]?)\d{6}\2\d{5} | 3[47]\d\d(?:[ -]\d{4}){2}[ -]\d{3}
              | 3[068]\d\d([ .-]?)\d{6}\3\d{4}""",
    ),
    ("luhn", r"62\d\d([ -]?)\d{4}\1\d{4}\1\d{4}\1\d{3}"),
    ("iban", r"[A-Z]{2}\d\d(?:[A-Z\d]{11,30}|(?:\ [A-Z\d]{4}){2,7}(?:\ \d{1,3})?)"),
    ("iso7064.mod_11_2", r"[1-8]\d{5}\ ?(?:19|20)\d\d[01]\d[0-3]\d\ ?\d{3}[\dXx]"),  # China
    ("us.ssn", r"\d{3}-\d\d-\d{4}"),
    ("br.cpf", r"\d{3}\.\d{3}\.\d{3}-\d\d"),
    ("es.dni", r"\d{8}-?[A-Z]"),
    ("kr.rrn", r"\d{6}-\d{7}"),
]
"""The module of python-stdnum that checks each, and how it is written."""

_MANY_DIGITS = re.compile(r"\d(?:[ .-]?\d){7}", re.ASCII)
_EMAIL = re.compile(r"[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,}", re.ASCII | re.IGNORECASE)
_REGIONS = ("US", "CN", "GB")
"""Whose phone numbers are known without a country code."""


def identity_numbers_in(text: str) -> Iterator[str]:
    if not _MANY_DIGITS.search(text):
        return
    for checker, written in _NUMBERS:
        # A lookahead, so that a number that fails does not hide one that overlaps it.
        pattern = rf"(?<![A-Za-z\d])(?<!\d\.)(?=(?:{written})(?![A-Za-z\d])(?P<end>))"
        for match in re.finditer(pattern, text, re.VERBOSE | re.ASCII):
            number = text[match.start() : match.end("end")]
            module = importlib.import_module(f"stdnum.{checker}")
            if module.is_valid(re.sub(r"[ .-]", "", number).upper()):
                yield number


def contact_details_in(text: str) -> Iterator[str]:
    """Phone numbers and email addresses. Traces keep these; a table or a case file must not."""
    text = unicodedata.normalize("NFKC", text)
    yield from _EMAIL.findall(text)
    if sum(map(str.isdigit, text)) < 7:
        return
    from phonenumbers import Leniency, PhoneNumberMatcher

    for region in _REGIONS:
        yield from (match.raw_string for match in PhoneNumberMatcher(text, region))
        # Written in groups as one is, it counts even if no such line exists.
        for match in PhoneNumberMatcher(text, region, Leniency.POSSIBLE):
            if not match.raw_string.isdigit() and len(str(match.number.national_number)) >= 10:
                yield match.raw_string
