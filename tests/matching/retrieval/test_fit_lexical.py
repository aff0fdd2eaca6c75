import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from routekit.matching.arrays import SparseRows
from routekit.matching.retrieval.fit.lexical import as_matrix, fit_bm25, fit_rarity, tfidf_rows
from routekit.matching.retrieval.terms import ngram_keys, word_keys


def test_tfidf_agrees_with_scikit_learn():
    texts = ["refund my refund", "我要退款", "", "track 我的 parcel"]
    _, ours = as_matrix(SparseRows.from_rows(tfidf_rows(texts, fit_rarity(texts))))
    theirs = TfidfVectorizer(analyzer=lambda text: ngram_keys(text).tolist(), sublinear_tf=True)
    assert np.allclose(ours.toarray(), theirs.fit_transform(texts).toarray(), atol=1e-6)


def test_a_word_in_most_documents_still_counts_for_them():
    documents = [["pay", "bill"], ["pay"], ["joke"]]
    (keys, rows, values), (words, rarity) = fit_bm25(list(map(word_keys, documents)))
    scores = np.zeros((3, 3))
    scores[rows, words.searchsorted(keys)] = values
    pay, bill = (scores * rarity).T[words.searchsorted(word_keys(["pay", "bill"]))]
    assert bill[0] > pay[1] > pay[0] > pay[2] == 0


def test_chinese_is_cut_into_characters_and_their_pairs():
    assert len(ngram_keys("退款吧")) == 5
    assert set(ngram_keys("退款吧")) == {*ngram_keys("退款"), *ngram_keys("款吧")}
