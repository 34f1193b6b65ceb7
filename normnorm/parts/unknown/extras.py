"""Unknown SD's warnings, and its “Show more”: each toggle, with the marks and the sentence that it adds."""

from collections.abc import Callable

from normnorm import ui
from normnorm.core import limits
from normnorm.core.known_sd import predictive_sd, standard_error
from normnorm.parts.scale_prior import CUT_OFF
from normnorm.parts.seed import Seed
from normnorm.parts.summaries import Bell, Summary
from normnorm.parts.unknown import Unknown
from normnorm.parts.unknown.highest_density import Region

HIGH_AT_BOUND = 0.5  # The density at a bound, as a share of the peak.
DRAWS, DRAWN, BINS = 10_000, 300, 32
KNOTS, REACH = 72, 4.5  # The prior on s is tabled at so many z-scores, out to this one.


def warnings(unknown: Unknown, shown: ui.Expr) -> ui.Expr:
    """Gives whether a bound on the SD shapes the posterior."""
    page, live, bounds = unknown.page, unknown.live, unknown.s_prior.kernel
    at_min, at_max = ui.where(bounds.lo > 0, live.s.pdf(bounds.lo), 0), live.s.pdf(bounds.hi)
    edge = ui.maximum(at_min, at_max)
    is_high = edge > HIGH_AT_BOUND * live.s_curve.peak
    matters = is_high | (edge * live.s.sd > CUT_OFF)
    which, bound = ui.where(at_max > at_min, "upper", "lower"), ui.where(at_max > at_min, bounds.hi, bounds.lo)
    widen = ui.button("Widen that prior", unknown.s_prior.wide, cls="extra")
    page.warn(
        f"The posterior is {ui.where(is_high, 'concentrated near', 'cut off by')} the {which} bound on "
        f"{page.sd_symbol}, which is {bound}. The answer depends on that bound. ",
        widen,
        show=shown & matters,
    )
    unknown.warn_of_conflict(shown, of_sd=~matters)
    share, trough = live.first_share, ui.brief(live.s.trough)
    page.warn(
        f"The posterior has two {ui.term('modes', 'mode')}: {page.sd_symbol} is under {trough} with "
        f"{ui.percent(share)} probability, and larger with {ui.percent(1 - share)}. One mean or interval cannot "
        "describe it.",
        show=shown & live.has_two_modes,
    )
    return matters


def flat_priors(unknown: Unknown, shown: ui.Expr) -> None:
    """Under the answer: that the interval is the t interval, and which moments do not exist."""
    page, m, n = unknown.page, unknown.m, unknown.n
    t = (m.ends[1] - unknown.ybar) / standard_error(unknown.sd, n)
    working = f"{m.text(unknown.ybar)} ± {t:.3f} × {unknown.sd_text}/√{n:.0f}"
    degrees = ui.counted(n - 1, "degree")
    page.say(
        f"With these flat priors, the {unknown.level_text} credible interval is the {ui.term('t interval')}: ",
        ui.b(f"{m.cells[2]} to {m.cells[3]}", cls="posterior"),
        f". That is the sample mean ± t standard errors, {working}, where t has {degrees} of freedom.",
        at="warnings",
        show=shown & unknown.is_flat & unknown.s_prior.is_improper,
    )
    median = ui.where(m.has_mean, "", " The answer above gives the median.")
    missing = unknown.missing_moments(page.mean_symbol, page.sd_symbol)
    page.say(missing, median, at="warnings", show=shown & ~ui.is_finite(unknown.s.sd))


def threshold(unknown: Unknown, answered: ui.Expr) -> tuple[ui.Mark, str]:
    """Its line, and the chance of lying above it in words."""
    page, m = unknown.page, unknown.m
    natural = ui.where(abs(m.middle) < 5 * m.spread, 0, ui.round_to(m.middle, m.spread))
    marked = page.checkbox("tail", "Mark the threshold", show=False)
    t = page.slider(
        "t", "Threshold", natural, ui.around(m.middle, 6 * m.spread), symbol="t", show=answered, also={"tail": True}
    )
    page.add(marked, show=answered)
    chance = ui.probability(unknown.live.m.above(t))
    page.offers(chance_above=chance)
    line = ui.upright(t, ui.FAINT, "t", show=answered & marked).holding()
    return line, f"The probability that the population mean is above {t}{unknown.in_units} is {chance}."


def as_if_known(unknown: Unknown, answered: ui.Expr) -> ui.Mark:
    page = unknown.page
    on = page.checkbox("known", "Compare with a known SD") & answered
    possible = (unknown.sd > 0) & (unknown.n > 1)
    known = Bell(*unknown.data.given(unknown.spread))
    mean, sd, lower, upper = unknown.figures(known).cells
    words = (
        f"If {page.sd_symbol} were known to equal the sample SD, the posterior of {page.mean_symbol} would have mean "
        f"{mean} and SD {sd}. Its {unknown.level_text} credible interval would be {lower} to {upper}."
    )
    page.say(words, at="results", show=on & possible)
    words = "This comparison needs a sample SD, so it needs at least two observations that differ."
    page.say(words, at="results", show=on & ~possible)
    return ui.normal(*known, ui.GHOST, f"{page.sd_symbol} known", show=on & possible)


def highest_density(unknown: Unknown, answered: ui.Expr) -> list[ui.Mark]:
    """A mark for the chart of m, and one for that of s."""
    page, live = unknown.page, unknown.live
    on = page.checkbox("hdr", "Highest-density region") & answered
    m, s = Region(live.m, live.m_curve, unknown.level), Region(live.s, live.s_curve, unknown.level)

    def pieces(region: Region, figures: Summary) -> ui.Expr:
        lows, highs, places = region.lows, region.highs, 1 - ui.magnitude(figures.spread)
        ends = ui.each(region.pieces, lambda k: f"{ui.fixed(lows[k], places)} to {ui.fixed(highs[k], places)}")
        return ui.where(region.found, ui.join(ends, " and "), "not available at this credibility")

    both = f"{pieces(m, unknown.m)} for {page.mean_symbol}, and {pieces(s, unknown.s)} for {page.sd_symbol}"
    page.say(f"The {unknown.level_text} {ui.term('highest-density region')} is {both}.", at="results", show=on)
    return [ui.interval(r.lows, r.highs, ui.INK, "Highest density", show=on & r.found).holding() for r in (m, s)]


def predictive(unknown: Unknown, answered: ui.Expr) -> ui.Mark:
    page, new = unknown.page, unknown.figures(unknown.live.new)
    on = page.checkbox("predictive", "Predict one new observation") & answered
    new.offer(page, "new")
    words = f"One new observation is between {new.cells[2]} and {new.cells[3]} with {unknown.level_text} probability."
    page.say(f"{words} That is the {ui.term('predictive interval')}.", at="results", show=on)
    curve = unknown.live.new_curve.line(ui.PREDICTIVE, "New observation", show=on)
    lane = new.lane(ui.PREDICTIVE, f"{unknown.level_text} predictive", on)
    return ui.Mark(ui.live([curve.drawn, lane.drawn]), on, new.ends)


def prior_draws(unknown: Unknown, shown: ui.Expr) -> list[ui.Mark]:
    """A histogram for the chart of m and one for that of s, and below them the data that the priors expect."""
    page, mu0, tau0, prior = unknown.page, unknown.mu0, unknown.tau0, unknown.s_prior.prior
    on = page.checkbox("draws", f"{DRAWS:,} draws from the priors") & shown
    is_proper = ~unknown.is_flat & ~unknown.s_prior.is_improper
    page.say(
        "No values can be drawn from a flat prior, because the area under it is infinite.",
        quiet=True,
        show=on & ~is_proper,
    )
    on = on & is_proper
    seed = Seed(page)
    with page.when(on):
        seed.place()
    z_m, z_s, z_y = (seed.normals(stream, DRAWS) for stream in range(3))

    # A quantile for each draw would be too slow for a drag.
    def log_quantile(z: ui.Expr) -> ui.Expr:
        return ui.log(ui.clamp(prior.quantile(ui.normal_cdf(z)), 1e-300, limits.LARGEST))

    table = ui.each(KNOTS + 1, lambda k: log_quantile(REACH * (2 * k / KNOTS - 1)))

    def looked_up(z: ui.Expr) -> ui.Expr:
        place = ui.clamp((z / REACH + 1) / 2 * KNOTS, 0, KNOTS - 1e-9)
        below = ui.floor(place)
        return ui.exp(table[below] + (place - below) * (table[below + 1] - table[below]))

    def shifted(offset: Callable[[ui.Expr], ui.Number], reach: ui.Number, unit: ui.Number, pen: ui.Pen) -> ui.Mark:
        """The histogram of mu0 + unit × offset. The draws are not counted again when mu0 or the unit changes."""
        left, right, density = ui.histogram(DRAWS, offset, (-reach, reach), BINS)
        left, right = (ui.mapped(side, lambda x: mu0 + unit * x) for side in (left, right))
        return ui.bars(left, right, ui.mapped(density, lambda height: height / unit), pen, opacity=0.3, show=on)

    m, s = ui.each(DRAWN, lambda i: mu0 + tau0 * z_m[i]), ui.each(DRAWS, lambda i: looked_up(z_s[i]))
    kernel = unknown.s_prior.kernel
    s_span = (kernel.lo, ui.where(ui.is_finite(kernel.hi), kernel.hi, ui.exp(log_quantile(ui.live(1.7)))))
    reach = 2.5 * predictive_sd(tau0, s_span[1])

    # A draw of s is under an edge if its z-score is under that edge's, so a search of the sorted scores counts them.
    ascending, width = ui.picked(z_s, ui.order(z_s)), (s_span[1] - s_span[0]) / BINS
    edges = ui.each(BINS + 1, lambda k: s_span[0] + k * width)
    under = ui.mapped(
        edges, lambda edge: ui.count_below(ascending, ui.normal_quantile(ui.clamp(prior.cdf(edge), 1e-12, 1 - 1e-12)))
    )
    density = ui.each(BINS, lambda k: (under[k + 1] - under[k]) / DRAWS / width)
    s_bars = ui.bars(ui.part(edges, 0, BINS), ui.part(edges, 1, BINS + 1), density, ui.PRIOR, opacity=0.3, show=on)
    with page.at("results"), page.when(on), page.group("pair span"):
        page.chart(
            ui.dots(m, ui.part(s, 0, DRAWN), ui.PRIOR, size=0.3, opacity=0.6),
            name="Prior draws",
            x_title=f"Population mean {page.mean_symbol}",
            y_title=f"SD {page.sd_symbol}",
            description="Pairs of a mean and an SD, drawn from their priors.",
            caption=f"The first {DRAWN} of {DRAWS:,} pairs drawn from the priors.",
            x=(mu0 - 3 * tau0, mu0 + 3 * tau0),
            y=s_span,
            key="pair_axes",
        )
        page.chart(
            shifted(lambda i: tau0 * z_m[i] + s[i] * z_y[i], reach, 1, ui.PREDICTIVE),
            name="Implied data",
            x_title=unknown.variable,
            description=f"A histogram of implied observations, around {unknown.rounded(mu0)}.",
            caption="One observation is simulated from each pair. These are the data that the priors expect.",
            key="implied_axes",
        )
    return [shifted(lambda i: z_m[i], 4, tau0, ui.PRIOR).holding(), s_bars.holding()]
