"""The posterior's mean and interval against τ₀, and against n."""

from normnorm import ui
from normnorm.parts.known import Known, Solution

POINTS = 61


def chart_against(known: Known, varied: ui.Control, least: ui.Number, most: ui.Number) -> None:
    """From the power of ten under `least` to that over `most`."""
    page, now = known.page, known.now

    def solved_at(value: ui.Number) -> Solution:
        return known.solved_with(**{varied.key: value})

    powers = ui.magnitude(least), -ui.magnitude(1 / most)
    first, last = (solved_at(10**power) for power in powers)
    values = ui.extent([now.mu0, now.ybar, *first.ends, *last.ends, *now.ends])
    # The link keeps the powers of ten, so that it opens on the same axes.
    axes = page.axes(f"{varied.key}_axes", powers, (values[0], values[1]))

    x = ui.each(POINTS, lambda i: 10 ** (axes[0] + (axes[1] - axes[0]) * i / (POINTS - 1)))
    means = ui.each(POINTS, lambda i: solved_at(x[i]).mean)
    lower = ui.each(POINTS, lambda i: solved_at(x[i]).ends[0])
    upper = ui.each(POINTS, lambda i: solved_at(x[i]).ends[1])
    title = f"{varied.label} {varied.symbol}"
    page.chart(
        ui.area(x, lower, ui.POSTERIOR, to_y=upper),
        ui.level(now.mu0, ui.PRIOR, "Prior mean"),
        ui.level(now.ybar, ui.LIKELIHOOD, "Sample mean"),
        ui.line(x, means, ui.POSTERIOR),
        ui.line([varied, varied], list(now.ends), ui.Pen("ink", 2)),
        ui.dots(varied, now.mean, ui.POSTERIOR),
        ui.label(f"{known.level_text}: {now.stretch(now.ends)}", varied, now.ends[1], ui.POSTERIOR),
        ui.grip(varied, varied, now.mean, ui.POSTERIOR),
        name=f"Against {varied.noun}",
        x_title=title,
        y_title=ui.with_unit("Population mean", known.unit),
        description=f"From {ui.tidy(10 ** powers[0])} to {ui.tidy(10 ** powers[1])} in {title}, "
        f"the posterior mean goes from {now.text(first.mean)} to {now.text(last.mean)}.",
        frame=[10 ** axes[0], 10 ** axes[1], axes[2], axes[3]],
        log_x=True,
        part=f"against_{varied.key}",
    )
