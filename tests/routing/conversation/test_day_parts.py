import pytest

from routekit import Router
from tests.routing.library import talk

WHEN = {"day": {"type": "string", "format": "date"}, "at": {"type": "string", "format": "time"}}
BOOKING = {
    "id": "book_court",
    "keywords": ["book a court", "订场地"],
    "parameters": {"type": "object", "properties": WHEN, "required": ["day", "at"]},
}


@pytest.mark.parametrize(
    ("texts", "at"),
    [
        (["book a court tonight", "9"], "21:00:00"),
        (["book a court tomorrow afternoon", "at 3"], "15:00:00"),
        (["book a court tomorrow morning", "9"], "09:00:00"),
        (["book a court", "tomorrow evening", "8:30"], "20:30:00"),
        (["book a court tomorrow evening", "actually 10 am"], "10:00:00"),
        (["订场地，明天晚上", "九点"], "21:00:00"),
    ],
)
def test_an_hour_is_in_the_part_of_the_day_that_was_named_before(texts, at):
    router = Router.load({"settings": {"encoder": "none"}, "routes": [BOOKING]})
    assert talk(*texts, router=router).arguments["at"] == at
