from routekit.language.turns import en, zh
from routekit.language.turns.cues import cue


def test_both_languages_have_every_cue():
    names = [{n for n in vars(each) if n.isupper() and n[0] != "_"} for each in (en, zh)]
    assert names[0] == names[1]
    cues = [name for name in names[0] if isinstance(getattr(en, name), str)]
    assert [name for name in cues if cue(name).search("")] == []
