from routekit.store.claims import strays
from routekit.store.memory import Shelf, add_note, notes_of


def test_a_servers_caller_keeps_its_notes_when_the_project_moves():
    for owner in ("bot@/old", "app"):
        add_note(Shelf("/old", owner, "ann"), "likes jam")
    for stray in strays("/old", "/new"):
        stray.claim()
    assert sorted(shelf.owner for shelf, _, _ in notes_of("/new")) == ["app", "bot@/new"]
    assert notes_of("/old") == []
