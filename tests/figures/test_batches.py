import pytest

import normnorm as nn

LINK = "/?mu0=10&tau0=2&sigma=3&batches=4%0914%0A9%0911&n=5&ybar=12"


@pytest.mark.parametrize(
    ("link", "n", "total"),
    [(LINK, 18, 215), (f"{LINK}&batch_empty=1", 13, 155), (f"/three_ways{LINK[1:]}", 5, 60)],
)
def test_a_figures_posterior_is_of_the_batches_that_its_page_uses(link, n, total):
    figure, precision = nn.figure(link), 1 / 4 + n / 9
    assert (figure.model.prior, figure.sample.n) == (nn.Normal(10, 2), n)
    assert (figure.posterior.mean, figure.posterior.sd) == pytest.approx(
        ((10 / 4 + total / 9) / precision, precision**-0.5)
    )
