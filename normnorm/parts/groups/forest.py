"""The forest plot: a line for each group, with its estimate above its posterior."""

from normnorm import ui
from normnorm.core.distributions import critical_z
from normnorm.core.mixture import Mixture
from normnorm.parts.groups.many import ManyGroupsModel

LIFT = 0.2  # An estimate is drawn this far above its group's line, and a posterior this far below.
ROOM_FOR = 16  # Among more groups than this, only the chosen one gets a whisker and a ring.
TALL = 10  # With more groups than this, the plot would cover a phone's controls if it stayed in view.
LINE, MARGINS = 1.4, 8.5  # In ems: the least height for a group, and for the axis and the lanes.
SURELY_SHOWN = 12  # The letters of a name that a phone has room for.


def _labels(names: ui.Expr) -> ui.Expr:
    """The names, which are numbered if two long ones could be cut to the same letters."""
    long = ui.only(names, lambda name: ui.length(name) > SURELY_SHOWN)
    starts = ui.mapped(long, lambda name: ui.part(name, 0, SURELY_SHOWN))
    alike = ui.length(ui.sift(ui.length(starts), lambda k: ui.index_of(starts, starts[k]) < k)) > 0
    return ui.where(alike, ui.each(ui.length(names), lambda j: f"{j + 1}. {names[j]}"), names)


def forest(model: ManyGroupsModel) -> None:
    """Dragging an estimate changes the table, and a tap on a dot chooses its group."""
    page, table, groups, focus, chosen = model.page, model.table, model.groups, model.focus, model.chosen
    count, estimates, errors, pooling = model.count, model.estimates, model.errors, model.sketch
    z, top = critical_z(ui, model.level), count - 1

    def summary(mixture: Mixture) -> list[ui.Number]:
        return [mixture.mean, *mixture.interval(model.level)]

    summaries = ui.each(count, lambda j: summary(pooling.group(j)))
    means, lows, highs = summaries[:, 0], summaries[:, 1], summaries[:, 2]
    lines = top - ui.arange(count)
    above, below = lines + LIFT, lines - LIFT
    left, right = estimates - z * errors, estimates + z * errors
    overall, new = summary(pooling.mu), summary(pooling.new_group)
    size, roomy = ui.clamp(14 / count, 0.5, 1), count <= ROOM_FOR

    def grip(j: ui.Expr, show: ui.Flag) -> ui.Mark:
        def moved(x: ui.Expr) -> ui.Expr:
            row = [table.rows[j][0], x, table.rows[j][2]]
            return ui.each(ui.length(groups), lambda k: ui.where(k == table.places[j], row, groups[k]))

        return ui.grip(groups, estimates[j], above[j], ui.LIKELIHOOD, moved, show=show)

    whiskers = ui.where(roomy, ui.concat(left, right), [left[chosen], right[chosen]])
    held = ui.extent(ui.concat(whiskers, estimates, lows, highs, new))
    axes, key = page.axes("axes", (held[0], held[1]), None), top + 0.5 + 0.09 * count
    first_key, second_key = (axes[0] + share * (axes[1] - axes[0]) for share in (0.03, 0.5))
    whisker = ui.Pen("data", 1.25, (6, 3))
    description = f"Each group's estimate and posterior. The overall mean is about {model.overall.about}."
    with page.group(f"forest {ui.where(count > TALL, 'tall', '')}"):
        page.chart(
            ui.bars(axes[0], axes[1], top - chosen + 0.5, ui.FAINT, to_y=top - chosen - 0.5, opacity=0.12),
            ui.rules(overall[0], -1, overall[0], top + 0.5, ui.Pen("prior", 1.5, ui.PRIOR.dash)),
            ui.rules(left, above, right, above, whisker, opacity=0.8, show=roomy),
            ui.rules(left[chosen], above[chosen], right[chosen], above[chosen], whisker, show=~roomy),
            ui.rules(lows, below, highs, below, ui.Pen("posterior", 3 * size)),
            ui.rules(estimates, above, means, below, ui.INK),
            ui.dots(means, below, ui.POSTERIOR, size=0.75 * size, tap=focus),
            ui.dots(estimates, above, ui.LIKELIHOOD, size=0.65 * size, hollow=True, tap=focus),
            ui.many(count, lambda j: grip(j, roomy | (j == chosen))),
            ui.dots(first_key, key, ui.LIKELIHOOD, hollow=True),
            ui.label("Estimate", first_key, key, ui.LIKELIHOOD),
            ui.dots(second_key, key, ui.POSTERIOR),
            ui.label("Posterior", second_key, key, ui.POSTERIOR),
            ui.interval(overall[1], overall[2], ui.Pen("prior"), "Overall mean", centre=overall[0]),
            ui.interval(new[1], new[2], ui.PREDICTIVE, "A new group", centre=new[0]),
            name="Estimates and posteriors",
            x_title=model.variable,
            description=description,
            frame=[axes[0], axes[1], -0.6, key + 0.01 * count],
            y_names=_labels(model.labels)[::-1],
            part="forest",
        )
        page.add(ui.div(cls="room", style=f"height: {LINE * count + MARGINS:.1f}em"))
