from datetime import datetime
from functools import cache

import pytest

from routekit import Router, Turn

NOW = datetime(2027, 3, 10, 9)


def _route(name, required, risk="write", **properties):
    parameters = {"type": "object", "required": required.split(), "properties": properties}
    route = {"id": name, "keywords": [name], "risk": risk, "parameters": parameters}
    return route | {"examples": ["Arrange one for me"]}


@cache
def router():
    day, clock = {"type": "string", "format": "date"}, {"type": "string", "format": "time"}
    fruit = {"type": "array", "items": {"enum": ["apple", "pear", "plum", "苹果", "香蕉"]}}
    town, count = {"enum": ["Bath", "York", "Hull"]}, {"type": "integer"}
    routes = [
        _route("basket", "fruit", fruit=fruit),
        _route("cabin", "check_in check_out", check_in=day, check_out=day),
        _route("tent", "arrival nights", arrival=day, nights=count),
        _route("desk", "arrive leave", arrive=clock, leave=clock),
        _route("coach", "origin destination", origin=town, destination=town, seats=count),
        _route("hose", "zone lasting", zone=count, lasting={"format": "duration"}),
        _route("sauna", "at people", day=day, at=clock, people=count),
        _route("wipe", "", "dangerous", disk=count),
    ]
    return Router.load({"settings": {"encoder": "none"}, "routes": routes})


def talk(dialogue):
    history = []
    for text in dialogue.split(" > "):
        decision = router().route(text, history, now=NOW)
        history.append(Turn.after(decision))
    return decision


@pytest.mark.parametrize(
    ("dialogue", "values"),
    [
        ("basket, an apple > add a pear too", [["apple", "pear"]]),
        ("basket 苹果 > 再加个香蕉", [["苹果", "香蕉"]]),
        ("basket, apple and pear > drop the pear", [["apple"]]),
        ("basket, apple and pear > swap the pear for a plum", [["apple", "plum"]]),
        ("basket, apple and pear > make it plum", [["plum"]]),
        ("basket, apple and pear > drop all but the pear", []),
        ("cabin April 2 to April 4 > we leave on the 5th instead", ["2027-04-02", "2027-04-05"]),
        ("cabin April 2 to April 4 > no, from April 6", ["2027-04-06"]),
        ("cabin from April 2 > the same day", ["2027-04-02", "2027-04-02"]),
        ("tent Friday to Sunday > one more night", ["2027-03-12", 3]),
        ("desk 9am-1pm > no, until 2", ["09:00:00", "14:00:00"]),
        ("coach from Bath to York > not York, Hull", ["Bath", "Hull"]),
        ("coach from Bath to York, 2 seats > 3 seats would be nicer", ["Bath", "York", 3]),
        ("sauna at 8am for 3 people > no, Sunday at 9", ["2027-03-14", "09:00:00", 3]),
        ("hose zone 1 for 10 minutes > 15 is better", [1, "PT15M"]),
        ("hose zone 1 for 10 minutes > make it zone 15", [15, "PT10M"]),
        ("hose zone 1 for an hour > 再加半小时", [1, "PT1H30M"]),
    ],
)
def test_a_reply_changes_only_what_it_speaks_of(dialogue, values):
    decision = talk(dialogue)
    names = router().table.by_id[decision.route].parameters["properties"]
    assert [decision.arguments[name] for name in names if name in decision.arguments] == values
    assert not decision.confirmed


@pytest.mark.parametrize(
    "yes",
    ["lovely", "great, book it", "yes, that's all", "yes, arrange it", "行，下单吧", "就它了"],
)
def test_a_yes_may_urge_the_call(yes):
    assert talk(f"tent Friday, 2 nights > {yes}").confirmed


def test_the_verb_of_the_route_is_a_yes():
    assert talk("wipe disk 3 > wipe it").confirmed


@pytest.mark.parametrize(
    "reply",
    [
        "ok, save it",
        "好，保存吧",
        "keep it",
        "change it",
        "oh great",
        "ok, that's all",
        "disk it",
        "ok got it",
        "好的知道了",
        "great, thanks",
    ],
)
def test_other_verbs_and_remarks_confirm_nothing(reply):
    assert not talk(f"wipe disk 3 > {reply}").confirmed


@pytest.mark.parametrize("reply", ["ok thanks", "好的，谢谢"])
def test_a_mere_acknowledgement_is_asked_again(reply):
    decision = talk(f"wipe disk 3 > {reply}")
    assert (decision.outcome, decision.confirmed) == ("confirm", False)
    assert talk(f"wipe disk 3 > {reply} > yes").confirmed
