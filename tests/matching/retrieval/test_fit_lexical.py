import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from routekit.matching.retrieval.fit_lexical import fit_bm25, fit_tfidf
from routekit.matching.retrieval.terms import ngram_keys, word_keys


def test_tfidf_agrees_with_scikit_learn():
    texts = ["refund my refund", "我要退款", "", "track 我的 parcel"]
    ours = fit_tfidf(texts)
    theirs = TfidfVectorizer(analyzer=lambda text: ngram_keys(text).tolist(), sublinear_tf=True)
    assert np.allclose(ours.matrix.toarray(), theirs.fit_transform(texts).toarray(), atol=1e-6)


def test_a_word_in_most_documents_still_counts_for_them():
    bm25 = fit_bm25([["pay", "bill"], ["pay"], ["joke"]])
    scores = bm25.matrix.toarray() * bm25.rarity
    pay, bill = scores.T[bm25.keys.searchsorted(word_keys(["pay", "bill"]))]
    assert bill[0] > pay[1] > pay[0] > pay[2] == 0


def test_chinese_is_cut_into_characters_and_their_pairs():
    assert len(ngram_keys("退款吧")) == 5
    assert set(ngram_keys("退款吧")) == {*ngram_keys("退款"), *ngram_keys("款吧")}
