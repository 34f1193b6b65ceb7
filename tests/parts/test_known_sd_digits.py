"""The digits of the known-SD pages' sentences."""

from decimal import Decimal

from normnorm import ui
from normnorm.parts.known import Known, Solution
from tests.support.formulas import evaluate, state


def test_two_shares_add_to_100_percent():
    share = state("p")
    pairs = [[ui.percent(p, places) for p in (share, 1 - share)] for places in (None, 0, 1, 2)]
    for row in evaluate(pairs, [{"p": k / 4000} for k in range(4001)]):
        for pair in row:
            is_bound = set(pair) == {"under 0.1%", "over 99.9%"}
            assert is_bound or sum(Decimal(text.removesuffix("%")) for text in pair) == 100, pair


def test_the_two_weights_add_to_100_percent_though_each_is_worked_out_by_itself():
    now = Solution(98.6, state("tau0"), state("sigma"), state("n"), 97.7, 0.95)
    cases = [{"tau0": sd, "sigma": sd, "n": n} for sd in (1, 0.3, 0.7, 1.1, 13) for n in (7, 39, 199)]
    shown = evaluate([ui.percent(now.prior_weight), ui.percent(now.data_weight)], cases)
    assert shown == [["13%", "87%"], ["3%", "97%"], ["0.5%", "99.5%"]] * 5


def test_a_computed_number_loses_only_the_digits_that_say_nothing():
    known = Known(ui.Page("Test"))
    flags = {"sigma": 1, "n": 4, "level": 0.95}
    cases = [
        flags | {"mu0": 69.58749999999999, "tau0": 2, "ybar": 69.58749999999999},
        flags | {"mu0": 1000000000.0018182, "tau0": 0.001, "ybar": 0.001},
    ]
    shown = evaluate([known.rounded(known.mu0), known.rounded(known.ybar), known.now.given(known.mu0)], cases)
    assert shown == [[69.5875, 69.5875, "69.5875"], [1000000000.00182, 0.001, "1000000000.00182"]]
