from routekit.evaluation.thinness import drafting_hint, thin_routes
from routekit.routing.compiling.compiled import compile_table

TEN = [f"request {n}" for n in range(10)]


def thin(*routes, languages=()):
    numbered = [{"id": f"r{n}", **route} for n, route in enumerate(routes)]
    return thin_routes(compile_table({"routes": numbered}).table, languages)


def test_a_route_is_thin_in_each_language_that_the_table_uses():
    assert thin({"examples": TEN}, {"examples": TEN[:5], "model_examples": TEN[5:]}) == {}
    assert thin({"examples": TEN}, {"examples": ["重启 auth"]}) == {
        "r0": {"zh": 0},
        "r1": {"en": 0, "zh": 1},
    }
    assert thin({"description": "Book a table. 订位。"}) == {"r0": {"en": 0, "zh": 0}}
    assert thin({"examples": TEN}, languages=["zh"]) == {"r0": {"zh": 0}}


def test_a_stray_word_or_route_adds_no_language():
    assert thin({"description": "开通 VIP 会员", "keywords": ["vip"]}) == {"r0": {"zh": 0}}
    assert list(thin(*[{"examples": TEN}] * 30, {"description": "查快递"})) == ["r30"]


def test_a_route_with_only_patterns_is_not_thin():
    assert thin({"patterns": ["^/help$"]}, {"keywords": ["hello"]}) == {"r1": {"en": 0}}


def test_drafting_is_suggested_only_while_a_route_is_thin():
    def hint(examples):
        return drafting_hint(
            compile_table({"routes": [{"id": "a", "examples": examples}]}).table, "t"
        )

    assert hint(TEN) is None
    assert hint(TEN[:9]).startswith("1 of 1 routes has fewer than 10 examples")
