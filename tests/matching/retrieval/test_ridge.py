import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge

from routekit.matching.arrays import unit
from routekit.matching.retrieval.dense import kernel
from routekit.matching.retrieval.fit import ridge

OWN = 5


def test_the_model_and_its_cohesion_agree_with_refitting_by_scikit_learn():
    points = np.random.default_rng(0).standard_normal((30, 8))
    points[:OWN] += 1
    points = unit(points)
    similarity, is_own = kernel(points @ points.T), np.arange(30) < OWN

    def fitted(kept):
        model = KernelRidge(alpha=ridge._DENSE_NOISE, kernel="precomputed")
        return model.fit(similarity[kept][:, kept], is_own[kept].astype(float))

    others = [np.delete(np.arange(30), at) for at in range(OWN)]
    left_out = [fitted(kept).predict(similarity[[at]][:, kept]) for at, kept in enumerate(others)]
    coefficients, cohesion = ridge.fit_dense_ridge(points, OWN)
    assert coefficients == pytest.approx(fitted(np.arange(30)).dual_coef_, abs=1e-3)
    assert cohesion == pytest.approx(np.mean(left_out), abs=1e-3)
