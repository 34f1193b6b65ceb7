"""Explore's “Show more”: each toggle, with the marks and the sentence that it adds.

`answered` is whether the posterior is shown, and `due` whether the presenter has reached it, even if it is hidden.
"""

import math

from normnorm import ui
from normnorm.core import limits
from normnorm.parts.known import Known

QUANTILES = (0.01, 0.1, 0.25, 0.75, 0.9, 0.99)
ANY_POSTERIOR = [limits.Domain("finite", -1e51, 1e51), limits.Domain("positive", math.ulp(0), 1e51)]


def pinned(known: Known, answered: ui.Expr, due: ui.Expr) -> ui.Mark:
    page, now = known.page, known.now
    pin = page.checkbox("pin", "Pin this posterior for comparison", kind="problem")
    kept = page.numbers("ghost", "The pinned posterior", ANY_POSTERIOR)
    page.remember(kept, ui.where(pin, ui.either(kept, ui.where(answered, now.posterior, None)), None))
    mean, sd = kept[0], kept[1]
    # While the answer is hidden, a pinned posterior that is almost the same is hidden too.
    differs = (abs(mean - now.mean) > now.sd / 2) | (abs(ui.log(sd / now.sd)) > 0.2)
    shown = ui.is_set(kept) & (answered | (due & differs))
    mean_text, sd_text = (ui.fixed(value, ui.places_for(sd)) for value in (mean, sd))
    page.say(f"The pinned posterior has mean {mean_text} and SD {sd_text}.", at="results", show=shown)
    return ui.normal(mean, sd, ui.GHOST, "Pinned", show=shown)


def spread(known: Known, has_data: ui.Expr) -> ui.Mark:
    page, now, sigma = known.page, known.now, known.page.sd_symbol
    shown = page.checkbox("spread", "One observation's spread") & has_data
    words = (
        f"One observation has SD {sigma} = {now.sigma:.6g}. The mean of a sample of {now.n:,.0f} has SD {sigma}/√n = "
        f"{now.text(now.se)}, which is the SD of the likelihood."
    )
    page.say(words, at="results", show=shown)
    return ui.normal(now.ybar, now.sigma, ui.Pen("data", 1.25), "One observation", show=shown)


def tail(known: Known, has_prior: ui.Expr, answered: ui.Expr, due: ui.Expr) -> ui.Marks:
    page, now = known.page, known.now
    on = page.checkbox("tail", f"Probability above a threshold, P({page.mean_symbol} > t)") & due
    # While the answer is hidden, the threshold must not reveal it.
    suggested = ui.round_to(ui.where(answered, now.mean + now.sd, (now.mu0 + now.ybar) / 2), now.sd)
    t = page.slider("t", "Threshold", suggested, known.mean_range(suggested), symbol="t", show=on)
    before, after = ui.probability(now.prior.above(t)), ui.probability(now.posterior.above(t))
    data = ui.where(known.batches.exist, "this batch", "the data")
    chances = f"{before} before {data} and {ui.where(answered, after, '?')} after"
    words = f"The probability that the population mean is above {now.given(t)}{known.in_units} is {chances}."
    page.say(words, at="results", show=on & has_prior)
    return [
        ui.normal_area(*now.prior, (t, math.inf), ui.PRIOR, show=on & has_prior),
        ui.normal_area(*now.posterior, (t, math.inf), opacity=0.4, show=on & answered),
        ui.upright(t, ui.INK, "t", show=on),
    ]


def predictive(known: Known, answered: ui.Expr) -> ui.Marks:
    page, now, level = known.page, known.quoted, known.level_text
    shown = page.checkbox("predictive", "Predict one new observation") & answered
    ends = now.new.interval(now.level)
    page.offers(new_lower=now.text(ends[0]), new_upper=now.text(ends[1]))
    words = (
        f"With {level} probability, one new observation is between {now.stretch(ends, 'and')}{known.in_units}. This "
        f"{ui.term('predictive interval')} comes from the distribution {page.normal_text(*map(now.text, now.new))}. "
        f"The {ui.term('credible interval')} is only for the population mean."
    )
    page.say(words, at="results", show=shown)
    curve = ui.normal(*now.new, ui.PREDICTIVE, "New observation", show=shown)
    return [curve, now.interval(ends, ui.PREDICTIVE, f"{level} predictive", shown)]


def quantiles(known: Known, answered: ui.Expr) -> None:
    page, now = known.page, known.now
    shown = page.checkbox("quantiles", "The posterior's quantiles") & answered
    rows = [ui.row(f"{p:.0%}", now.text(now.mean + now.sd * ui.normal_quantile(p))) for p in QUANTILES]
    with page.at("results"):
        page.table("Quantiles", ["Quantile"], rows, ["posterior"], show=shown)
