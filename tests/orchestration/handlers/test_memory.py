from types import SimpleNamespace

from routekit.matching.encoder.choice import open_encoder
from routekit.orchestration.handlers.memory import recall
from tests.orchestration.support import tool

ROUTES = [
    tool(f"{action}_{scope}", {"memory": {"action": action, "scope": scope}})
    for action in ("remember", "recall", "forget")
    for scope in ("user", "session")
]


def test_notes_are_kept_apart_by_owner_user_and_session(load, each_store):
    router = load(*ROUTES)
    me = {"owner": "shop", "user": "u1", "session": "s1"}

    def recalled(scope, **other):
        return router.call(f"recall_{scope}", {"text": "tea"}, **me | other).answer

    for text in ("likes green tea", "likes green tea", "lives in Oslo"):
        router.call("remember_user", {"text": text}, **me)
    router.call("remember_session", {"text": "tea is in the basket"}, **me)
    assert recalled("user", session="s2") == ["likes green tea"]
    assert recalled("session") == ["tea is in the basket"]
    assert recalled("user", user="u2") == recalled("user", owner="bank") == []
    assert recalled("session", session="s2") == recalled("session", user="u2") == []
    assert recalled("session", session=None) is None
    assert router.call("forget_user", {"text": "tea"}, **me).answer == {
        "forgotten": "likes green tea"
    }
    assert router.call("recall_user", {"text": "Oslo"}, **me).answer == ["lives in Oslo"]
    assert (recalled("user"), len(recalled("session"))) == ([], 1)


def test_notes_are_found_by_meaning_in_either_language(load):
    router = load(*ROUTES, settings={"encoder": "multilingual"})
    notes = ["我对花生过敏", "My parcels go to 12 Harbour Road", "发票抬头是青山公司"]
    for text in notes:
        router.call("remember_user", {"text": text})
    queries = ["which food allergy do I have", "what is my delivery address", "發票抬頭是什麼"]
    assert [router.call("recall_user", {"text": q}).answer[0] for q in queries] == notes
    assert router.call("recall_user", {"text": "who won the match"}).answer == []


def test_memory_reaches_the_model_only_when_routed_to(llm_server, load):
    router = load(*ROUTES)
    router.call("remember_user", {"text": "likes oolong tea"})
    llm_server.script({"route": "recall_user", "arguments": {"text": "tea"}}, {"answer": "yes"})
    router.run("which tea do I like")
    assert ["oolong" in made.prompt for made in llm_server.calls] == [False, True]


def test_a_note_is_encoded_once_for_each_encoder(load, each_store, monkeypatch):
    router = load(*ROUTES, settings={"encoder": "multilingual"})
    router.call("remember_user", {"text": "I am allergic to peanuts"})
    encoder, seen = open_encoder(router.compiled.encoder()), []
    watched = SimpleNamespace(encode=lambda t, **k: seen.extend(t) or encoder.encode(t, **k))
    monkeypatch.setattr(recall, "open_encoder", lambda choice: watched)
    for version, encodings in ((1, 1), (1, 1), (2, 2)):
        monkeypatch.setattr(recall, "FORMAT", version)
        assert router.call("recall_user", {"text": "我对什么过敏"}).answer
        assert seen.count("i am allergic to peanuts") == encodings


def test_a_note_keeps_no_secret_and_says_so(load, home):
    router = load(*ROUTES)
    run = router.call("remember_user", {"text": "the wifi password is Zebra77x"})
    assert "not kept" in run.answer["left_out"]
    assert router.call("recall_user", {"text": "wifi"}).answer == ["the wifi password is [masked]"]
    assert b"Zebra77x" not in (home / "store" / "memory.db").read_bytes()
