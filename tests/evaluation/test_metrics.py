import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.calibration import calibration_curve
from sklearn.metrics import precision_recall_curve

from routekit.evaluation.metrics import (
    Share,
    calibration_error,
    percentile,
    precision_coverage,
    reliability,
    served_at_precision,
)

chance = np.random.default_rng(0)
CONFIDENCES = chance.integers(0, 98, 500) / 97
RIGHT = chance.random(500) < CONFIDENCES**2
SCORED = list(zip(CONFIDENCES.tolist(), RIGHT.tolist(), strict=True))


@pytest.mark.parametrize(("count", "total"), [(0, 5), (5, 5), (1, 1), (81, 100), (5400, 5500)])
def test_the_interval_is_scipys(count, total):
    expected = binomtest(count, total).proportion_ci(method="wilson")
    assert Share(count, total).interval() == pytest.approx(tuple(expected), abs=1e-6)


def test_reliability_is_scikit_learns():
    accuracies, confidences = calibration_curve(RIGHT, CONFIDENCES, n_bins=10, strategy="uniform")
    assert [part.accuracy for part in reliability(SCORED)] == pytest.approx(accuracies)
    assert [part.confidence for part in reliability(SCORED)] == pytest.approx(confidences)


def test_the_curve_is_scikit_learns():
    precisions, _, thresholds = precision_recall_curve(RIGHT, CONFIDENCES)
    points = precision_coverage(SCORED)[::-1]
    assert [point.threshold for point in points] == pytest.approx(thresholds)
    assert [point.precision for point in points] == pytest.approx(precisions[:-1])
    assert points[0].coverage == 1


def test_calibration_error_weighs_bins_by_their_size():
    assert calibration_error([(0.95, True)] * 3 + [(0.55, False)]) == pytest.approx(0.175)
    assert calibration_error([]) is None


def test_equal_confidences_are_served_together():
    scored = [(0.9, True), (0.8, True), (0.8, False), (0.1, True)]
    assert served_at_precision(scored, 0.9) == 0.25
    assert served_at_precision(scored, 0.75) == 0.75


@given(st.lists(st.integers(0, 1000), min_size=1), st.sampled_from([50, 95, 99]))
def test_percentiles_are_numpys(values, rank):
    assert percentile(values, rank) == np.percentile(values, rank, method="inverted_cdf")
