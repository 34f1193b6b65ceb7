"""The three bell curves, which turn into their logs and back as the derivation goes on."""

from normnorm import ui
from normnorm.parts.known import Known
from normnorm.parts.summaries import Bell

POINTS, TAILS = 91, 4.5  # A bell is drawn to this many SDs.
WIDEST = 14  # The axes hold no more of a wide curve than this many posterior SDs to each side.


def parabolas(known: Known, line: ui.Expr) -> None:
    page, now = known.page, known.now
    in_logs, summed = (line >= 2) & (line <= 5), line >= 3
    turned = page.eased([ui.where(in_logs, 1, 0)])[0]

    # With its constant left out, each log has its top at 0. The top of their sum is this far below.
    drop = ui.live(now.surprise**2 / 2)
    held = [curve.within(ui.minimum(3.5, WIDEST * now.sd / curve.sd)) for curve in (now.prior, now.likelihood)]
    span = ui.spanning(*((ends, True) for ends in held))
    bells = page.axes("bell_axes", span, (0, 1.12 * ui.peak(now.sd)))
    wanted = 1.5 * drop + 5
    logs = page.axes("log_axes", span, (-wanted, 0.1 * wanted))
    # The axes glide from one frame to the other in step with the curves.
    left, right, bottom, top = ((1 - turned) * bells[k] + turned * logs[k] for k in range(4))

    def drawn(curve: Bell, pen: ui.Pen, name: ui.Text, lowered: ui.Number = 0, show: ui.Flag = True) -> ui.Mark:
        to_the_bottom = ui.sqrt(2 * ui.maximum(-logs[2] - lowered, 0))
        reach = (1 - turned) * TAILS + turned * to_the_bottom
        first, last = (ui.clamp((end - curve.mean) / curve.sd, -reach, reach) for end in (left, right))
        z = ui.linspace(first, last, POINTS)
        density, log = ui.peak(curve.sd) * ui.exp(-(z**2) / 2), -(z**2) / 2 - lowered
        # Each shape's height is a share of its own axis, and one share glides to the other.
        share = (1 - turned) * density / bells[3] + turned * (log - logs[2]) / (logs[3] - logs[2])
        return ui.line(z * curve.sd + curve.mean, bottom + (top - bottom) * share, pen, name, show=show)

    # At the top of the sum, its depth is the prior's depth and then the likelihood's.
    prior_depth, data_depth = now.data_weight * drop, now.prior_weight * drop
    at_rest = turned == 1
    adding = _sum(_negative(prior_depth), f"({_negative(data_depth)})", _negative(drop))
    captions: list[tuple[ui.Flag, ui.Content]] = [
        (~in_logs, "Each curve is scaled to an area of 1."),
        (line == 2, "Constants are left out, so each top is at 0."),
        (line == 3, f"At the dot, the logs add: {adding}"),
        (line == 4, f"Precisions: {_sum(*now.cells()['Precision'])}"),
        (line == 5, f"The top is at μₙ = {now.text(now.mean)}."),
    ]
    page.chart(
        ui.level(0, ui.Pen("edge", 1), show=at_rest),
        ui.rules(now.mean, 0, now.mean, -prior_depth, ui.Pen("prior", 4), show=at_rest & (line == 3)),
        ui.rules(now.mean, -prior_depth, now.mean, -drop, ui.Pen("data", 4), show=at_rest & (line == 3)),
        ui.rules(now.mean, -drop, now.mean, bottom, ui.Pen("posterior", 1), show=at_rest & (line == 5)),
        drawn(now.prior, ui.PRIOR, "Prior"),
        drawn(now.posterior, ui.POSTERIOR, ui.where(in_logs, "Sum", "Posterior"), drop, show=line != 2),
        drawn(now.likelihood, ui.LIKELIHOOD, "Likelihood"),
        ui.dots(now.mean, -drop, ui.POSTERIOR, show=at_rest & summed),
        name="Curves and their logs",
        x_title=known.mean_title,
        y_title=ui.where(in_logs, "Log + constant", "Density"),
        description=ui.where(
            in_logs,
            f"The logs of the prior and the likelihood are parabolas, with tops at {now.text(now.mu0)} and "
            f"{now.text(now.ybar)}.{ui.where(summed, f' Their sum has its top at {now.text(now.mean)}.', '')}",
            now.in_words(),
        ),
        caption=[ui.span(words, show=shown) for shown, words in captions],
        frame=ui.where(in_logs, logs, bells),
        part="curves",
    )


def _sum(prior: ui.Text, data: ui.Text, total: ui.Text) -> str:
    return f"{ui.b(prior, cls='prior')} + {ui.b(data, cls='data')} ≈ {ui.b(total, cls='posterior')}"


def _negative(size: ui.Expr) -> ui.Expr:
    return ui.where(size > 0, f"−{ui.brief(size)}", "0")
