import pytest

from routekit.language.inflection import stem

SAME = """
invoice invoices invoiced invoicing; cancel cancels cancelled canceled cancelling canceling
delete deletes deleted deleting; ship ships shipped shipping; pay pays paid paying
query queries queried querying; box boxes; address addresses addressed; status statuses
bill bills billed billing; use uses used using; add adds added adding; close closed closing closes
plan plans planned planning; cookie cookies; issue issues issued; agree agreed agrees agreeing
api apis; id ids; meeting meetings; embed embeds embedded embedding; need needs needed
buy bought buying; try tries tried trying; match matches matched; queue queued; type typed typing
install installed; fill filled; child children; don't dont; transfer transferred; shoe shoes
proceed proceeded; fix fixed fixes; show showed showing; sync synced; alias aliases; fee fees
"""
DIFFERENT = """
bill billion; news new; plan plane; not note; us use; car care; car caring; hop hoping
organ organization; setting set; meeting meet; goods good; evening even; fee feed; ad add
suit suite; string str; red ring; unit united; refund refundable; his hi; bit bite; fill file
"""


def groups(text):
    return [group.split() for group in text.strip().replace("\n", ";").split(";")]


@pytest.mark.parametrize("forms", groups(SAME), ids=" ".join)
def test_inflections_share_a_stem(forms):
    assert len(set(map(stem, forms))) == 1


@pytest.mark.parametrize("pair", groups(DIFFERENT), ids=" ".join)
def test_other_words_do_not(pair):
    assert stem(pair[0]) != stem(pair[1])
