"""English numerals and units. text2num reads the number words."""

from collections.abc import Iterator
from fractions import Fraction

from routekit.language.values import units as u
from routekit.language.values.found import Found, compiled

UNITS = u.by_word(
    {
        u.DOLLAR: "$ us$ usd dollar dollars buck bucks",
        u.YUAN: "¥ rmb cny yuan",
        u.EURO: "€ eur euro euros",
        u.POUND: "£ gbp quid pound pounds",
        u.YEN: "¥ jpy yen",
        u.CENT: "¢ cent cents pence",
        u.MILLISECOND: "ms millisecond milliseconds",
        u.SECOND: "s sec secs second seconds",
        u.MINUTE: "m min mins minute minutes",
        u.HOUR: "h hr hrs hour hours",
        u.DAY: "d day days night nights",
        u.WEEK: "wk wks week weeks",
        u.FORTNIGHT: "fortnight fortnights",
        u.MONTH: "mo month months",
        u.YEAR: "yr yrs year years",
        u.KILOBYTE: "kb kib kilobyte kilobytes",
        u.MEGABYTE: "m mb mib meg megs megabyte megabytes",
        u.GIGABYTE: "g gb gib gig gigs gigabyte gigabytes",
        u.TERABYTE: "tb tib terabyte terabytes",
        u.MILLIMETRE: "mm millimetre millimetres millimeter millimeters",
        u.CENTIMETRE: "cm centimetre centimetres centimeter centimeters",
        u.METRE: "m metre metres meter meters",
        u.KILOMETRE: "km kilometre kilometres kilometer kilometers",
        u.INCH: "inch inches",
        u.FOOT: "ft foot feet",
        u.MILE: "mile miles",
        u.SQUARE_METRE: "sqm m2 square_metre square_metres square_meter square_meters",
        u.SQUARE_FOOT: "sqft sq_ft square_foot square_feet",
        u.MILLIGRAM: "mg milligram milligrams",
        u.GRAM: "g gram grams",
        u.KILOGRAM: "kg kgs kilo kilos kilogram kilograms",
        u.OUNCE: "oz ounce ounces",
        u.POUND_WEIGHT: "lb lbs pound pounds",
        u.MILLILITRE: "ml millilitre millilitres milliliter milliliters",
        u.LITRE: "l litre litres liter liters",
        u.DEGREE: "° degree degrees",
        u.CELSIUS: "°c c celsius degrees_celsius degrees_c",
        u.FAHRENHEIT: "°f f fahrenheit degrees_fahrenheit degrees_f",
        u.PERCENT: "% pct percent per_cent percentage",
        u.PEOPLE: "people person persons pax of_us",
        u.AGE: "years_old year_old year-old",
    }
)
MEASURED = u.by_word(
    {
        u.MONEY: """amount price cost fee budget money balance salary fare payment tip rent wage
            income""",
        u.TIME: "duration timeout interval delay how_long",
        u.LENGTH: "distance height width radius",
        u.MASS: "weight",
        u.HEAT: "temperature temp",
        u.PEOPLE: "guests party passengers attendees headcount",
        u.AGE: "age",
    }
)
"""Words that tell what a parameter measures, though not in which unit."""

UNIT_OF = r"(?:\b(?:in|of|many|as~a)~(?:whole~|us~)?|\(|,~|^){}"
"""How a description gives a unit."""

SIGN = r"\b(?:minus|negative)~"
BELOW_ZERO = r"~below(?:~zero|~freezing|(?!~\w))"
CURRENCY = r"(?:\b(?:us\$|usd|rmb|cny|eur|gbp)|[$€£¥])~?"
BEFORE_UNIT = r"(?:~(?:more|extra|whole|full))?[ -]?"
NO_UNIT = r"[ -][sdcfl]\b"
TIMES_AS_MUCH = r"x\b(?!~[a-z])|~times~(?:as|more|the)\b"
HALF = r"[ -]and[ -](?:a[ -])?half\b"
QUARTERS = r"~and~(?:a~quarter|three[ -]quarter(s))\b(?!~of)"
OUT_OF = r"\bout~of~"
"""The number after it is the top of a scale."""
TENTHS = r"(?!)"
ROUGHLY = r"[ -]?(?:odd|something)\b"
THEN_SMALLER = r"~?|,?~and~"
COUNTED = r"""[ -](?!(?:is|as|was|has|its|this|plus|thanks|pls|less|yes|us|across|towards|does
    |tops)\b)
    (?:more~)?[a-z]+s\b"""

_DIGITS = r"(?<![\w.,])\d[\d,]*(?:\.\d+)?"
_WORD = r"""(?: zero|one|two|three|(?:four|six|seven|nine)(?:teen|ty)?|five|eight(?:een|y)?|ten
    |eleven
    |twelve|thirteen|fifteen|(?:twen|thir|for|fif)ty )"""
SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
SCALES |= {"dozen": 12, "grand": 1000, "k": 1000, "mil": 10**6, "bn": 10**9}
SCALE = f"(?:{'|'.join(SCALES)})"
_SCALE = "(?:hundred|thousand|million|billion|dozen)"
_LEAD = r"""(?: (?:a~|three~)?quarters?~(?:of~)?an?|a~quarter|(?:a~)?half(?:~an?)?
    |(?:a~)?couple(?:~of)?|(?:a~)?few|several|an? )"""
_PERIOD = r"(?:second|min(?:ute)?|h(?:ou)?r|day|night|week|fortnight|month|year)s?\b"
_NUMERAL = rf"""
    \b{_LEAD}(?=[ -](?:whole~|full~)?(?:{_PERIOD}|(?:dollar|buck|kilo|litre|liter|gig|degree
    |mile)s?\b))
  | (?: \b(?:{_LEAD}|{_DIGITS})[ -](?={_SCALE}) | \b ) (?:{_WORD}|{_SCALE})\b
    (?: (?: [ -] | (?:(?<=hundred)|(?<=thousand)|(?<=illion))~and~ | ~point~(?:oh~)?
          | ~and~a~half~(?={_SCALE}) ) (?:{_WORD}|{_SCALE})\b )* (?:~(?:grand|k)\b)?
  | (?:{_DIGITS}~?|\ba~)(?:grand|k|mil|bn)\b
  | (?:(?<=the~last~)|(?<=\bpast~)|(?<=\banother~))(?=(?:minute|hour|day|week|month)\b(?!~of))
  | (?<=\bnext~)(?=hour\b) | (?:(?<=\bto~)|(?<=\bat~))half(?:way)?\b(?!~(?:past|an?)\b)
  | \b(?: a~(?:single|few|couple(?:~of)?) | several | (?:dozen|hundred|thousand|million)s
    | twice )\b
"""
_PRONOUN = r"""\b(?:the|this|that|which|last|next|other|new|old|no|any|every|each|same|wrong
    |the~\w+|an?~\w+)~$"""
_PER = r"(?:(?<![\w-])\$?[\d,.]{1,7}k?|\b(?:once|twice|times|dollars|bucks|euros|pounds|quid))~$"
"""Before it, "a day" is a rate."""
_RATE = r"(?:\d|\b(?:wait|in|on|for|me))~$"


def numerals(text: str) -> Iterator[Found]:
    """Those that hold a word. "An hour" holds one, and "the last hour" an empty one."""
    for match in compiled(_NUMERAL).finditer(text):
        words, (start, end) = match[0].replace("-", " "), match.span()
        before = text[max(0, start - 20) : start]
        if words == "one" and (compiled(_PRONOUN).search(before) or text.startswith(" of", end)):
            continue
        if (
            words in ("a", "an")
            and compiled(_PER).search(before)
            and compiled(rf"~{_PERIOD}").match(text, end)
        ):
            continue
        if words in ("half", "halfway") and not compiled(rf"[ -]{_PERIOD}").match(text, end):
            yield Found(start, end, "number", Fraction(50), True, (u.PERCENT,))
            continue
        if words == "one" and compiled(r"$|[,.!]|~(?:more|please)").match(text, end):
            words = "1"
        idiom = text.startswith((" second", " minute"), end) and compiled(_RATE).search(before)
        weak = words in ("one", "twice") or (words in ("a", "an") and bool(idiom))
        yield Found(start, end, "number", value_of(words), weak)


def value_of(words: str) -> Fraction | None:
    if words in ("", "a", "an", "a single"):
        return Fraction(1)
    if words == "twice" or compiled("(?:a~)?couple(?:~of)?").fullmatch(words):
        return Fraction(2)
    if part := compiled("(a~|three~)?(half|quarter)s?(?:~of)?(?:~an?)?").fullmatch(words):
        return Fraction(3 if part[1] == "three " else 1, 2 if part[2] == "half" else 4)
    if len(words) > 120:
        return None
    if compiled(r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?").fullmatch(words):
        return Fraction(words.replace(",", ""))
    if (whole := words.removesuffix(" and a half")) != words:
        return (value := value_of(whole)) and value + Fraction(1, 2)
    if words.replace(" ", "").isalpha() and "point" not in words:
        from text_to_num import text2num

        try:
            return Fraction(text2num(compiled("^a~").sub("one ", words), "en"))
        except ValueError:
            pass
    if scaled := compiled(rf"(.*?)~?({'|'.join(SCALES)})").fullmatch(words):
        lead = value_of(scaled[1])
        # "One hundred and two hundred" is two numbers.
        return lead * SCALES[scaled[2]] if lead and scaled[2] not in scaled[1] else None
    return _decimal(words)


def _decimal(words: str) -> Fraction | None:
    from text_to_num import alpha2digit

    digits = alpha2digit(words.replace(" oh ", " zero "), "en", 0)
    return Fraction(digits) if compiled(r"\d+\.\d+").fullmatch(digits) else None


def ordinal(words: str) -> int | None:
    """ "21st" or "twenty-first"."""
    if not words[0].isdigit():
        from text_to_num import alpha2digit

        words = alpha2digit(words, "en", 0)
    digits = compiled(r"(\d+)(?:st|nd|rd|th)?").fullmatch(words)
    return int(digits[1]) if digits else None
