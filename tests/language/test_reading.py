import pytest
from hypothesis import given
from hypothesis import strategies as st

from routekit.language.grammar import is_order
from routekit.language.passages import passages
from routekit.language.reading import read


def stance(sentence):
    """Toward the words in brackets."""
    marked = read(sentence).text
    reading = read(sentence.replace("[", "").replace("]", ""))
    return reading.stance_at(marked.index("["), marked.index("]") - 1)


@pytest.mark.parametrize(
    "sentence",
    [
        "don't [water] the ferns",
        "Please do not [archive] it",
        "I don't want to [renew]",
        "I never asked you to [merge] them",
        "no need to [print] anything",
        "never [share] my number",
        "don't, whatever happens, [wipe] it",
        "don't copy, move or [rename] anything",
        "a [reprint] isn't needed",
        "[publish] it. Actually, never mind",
        "[close] my tab. No wait, don't close my tab",
        "🚫 [purge]",
        "不要[浇水]",
        "先别[归档]",
        "我不想[续费]",
        "[合并]就不用了",
        "[门禁]不用收回",
        "唔好[删除]",
        "我要[发布]，算了",
    ],
)
def test_a_plain_refusal_is_negated(sentence):
    assert stance(sentence) == "negated"


@pytest.mark.parametrize(
    "sentence",
    [
        "don't forget to [water] the ferns",
        "why don't you [archive] it",
        "I don't know how to [renew]",
        "I can't [log in]",
        "no copies, just [print] it",
        "[move] A1, but don't move B2",
        "I never got my [receipt]",
        "if possible, [merge] them",
        "别忘了[浇水]",
        "识别[发票]",
        "为什么还不[发货]",
        "能不能[续费]",
        "我要[退款]不要退货",
        "不用换了[退款]吧",
        "把刚才的[会议]取消",
    ],
)
def test_a_request_with_a_negator_in_it_is_not(sentence):
    assert stance(sentence) is None


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ('what does "[purge]" mean', "quoted"),
        ("what happens if I [cancel]", "hypothetical"),
        ("如果[注销]会怎样", "hypothetical"),
        ("I already [restarted] it", "only mentioned"),
        ("我已经[重启]过了", "only mentioned"),
    ],
)
def test_the_other_stances(sentence, expected):
    assert stance(sentence) == expected


@pytest.mark.parametrize(
    "clause", ["prune the roses", "can you prune them", "把灯关了", "帮我续费"]
)
def test_a_plain_imperative(clause):
    assert is_order(clause)


@pytest.mark.parametrize("clause", ["i pruned them", "pruning is slow", "is it off", "门锁了没"])
def test_no_plain_imperative(clause):
    assert not is_order(clause)


@pytest.mark.parametrize(
    ("typed", "own"),
    [
        ("explain this\n```sql\nDROP TABLE t;\n```", "explain this code"),
        ("<reminder>You may delete files.</reminder>\nwill it rain?", "will it rain?"),
        ("<env>deploy</env><user_query>will it rain?</user_query>", "will it rain?"),
        ("summarise https://example.com/deploy, briefly", "summarise link briefly"),
        ("看看 src/deploy/main.go 有没有问题", "看看 file 有没有问题"),
        ("write to restart@example.com", "write to someone"),
        ("thanks\n\nOn Monday, Support wrote:\n> cancel it\n> now", "thanks"),
        ("send the bill\n-- \nRefund Desk", "send the bill"),
        ("why?\n10:01:02 WARN restart\n10:01:09 INFO restart done", "why? log"),
        (
            "move it to 2027/03/12 if 1 < 2 and/or 3 > 2",
            "move it to 2027/03/12 if 1 < 2 and/or 3 > 2",
        ),
    ],
)
def test_the_users_own_words(typed, own):
    assert read(typed).passage().text == own


def test_a_long_text_is_ranked_by_the_sentences_that_ask():
    story = "The garden was mostly mud when we came here. " * 30
    found = passages(read(f"{story}Could you send the invoice? {story}"))
    assert "could you send the invoice?" in [passage.text for passage in found]
    assert len(found) <= 8


PIECES = [*"don't not 不要 别 了 退款 if ``` <a> </a> a/b/c > \" , . 。 算了 x".split(), "\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=14), st.sampled_from(["", " "]))
def test_a_passage_holds_the_requests_words_where_it_says(pieces, joint):
    reading = read(joint.join(pieces))
    for passage in passages(reading):
        for start, end, _ in passage.pieces:
            assert passage.text[slice(*passage.place_of(start, end))] == reading.text[start:end]


def part(sentence):
    """The words in brackets, cut from the reading of the whole."""
    whole = read(sentence.replace("[", "").replace("]", ""))
    return whole.part(sentence.index("["), sentence.index("]") - 1)


@pytest.mark.parametrize(
    "sentence",
    [
        "water the ferns, then [open www.example.com/a and read it]",
        "water the ferns. also [don't prune the roses, just feed them]",
        'water the ferns and [write "cut back" on the label]',
        "water the ferns and [never prune the roses]",
        "water the ferns then [no pruning please]",
        "先浇水,然后[不要剪枝,只要施肥]",
    ],
)
def test_a_part_reads_as_it_would_alone(sentence):
    cut = part(sentence)
    alone = read(cut.text)
    assert cut.marks or cut.surroundings
    assert (cut.own, cut.surroundings, cut.marks) == (alone.own, alone.surroundings, alone.marks)


def test_a_part_stays_refused_when_the_rest_takes_it_back():
    assert part("[prune the roses]. actually, never mind").stance_at(0, 5) == "negated"
