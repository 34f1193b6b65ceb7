"""A share or a probability is called “under” or “over” a bound only when it is."""

import pytest

from normnorm import ui
from tests.support.formulas import evaluate, state

PERCENTS = {0.0009: "under 0.1%", 0.0012: "0.1%", 0.004: "0.4%", 0.016: "2%", 0.5: "50%"}
PERCENTS |= {0.984: "98%", 0.996: "99.6%", 0.9988: "99.9%", 0.9991: "over 99.9%"}
PROBABILITIES = {0.00009: "under 0.0001", 0.00012: "0.0001", 0.5: "0.5000", 0.99988: "0.9999", 0.99991: "over 0.9999"}


@pytest.mark.parametrize(("write", "right"), [(ui.percent, PERCENTS), (ui.probability, PROBABILITIES)])
def test_only_what_is_past_the_last_digit_is_given_as_a_bound(write, right):
    assert evaluate(write(state("p")), [{"p": p} for p in right]) == list(right.values())
