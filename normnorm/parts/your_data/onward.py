"""Links that take the summary, and never the values, to the other pages."""

from normnorm import ui
from normnorm.parts.your_data.data import Data
from normnorm.parts.your_data.reading import MOST_GROUPS
from normnorm.parts.your_data.updating import LEVEL, Belief

UNPAIRED = (
    "Those pages treat each column as a separate group. If the same people were measured twice, use “Minus the column”."
)


def _sd(sd: ui.Number) -> ui.Expr:
    """A computed figure has 17 digits, which the next page would show in its box. It keeps those that matter."""
    return ui.to_number(ui.formatted(sd, ".7g"))


def _mean(n: ui.Number, mean: ui.Number, sd: ui.Number) -> ui.Expr:
    return ui.where(sd > 0, ui.round_to(mean, sd / ui.sqrt(n) / 1e5), ui.tidy(mean))


def one_sample(data: Data, belief: Belief) -> ui.Node:
    """Each starts a new problem there, in which a prior that is not set here is not set either."""
    shared: dict[str, ui.Value] = {"name": data.name, "unit": data.unit, "level": LEVEL}
    shared |= {"n": data.n, "ybar": _mean(data.n, data.mean, data.sd)}
    shared |= {"mu0": belief.controls[0], "tau0": belief.controls[1]}
    sigma = ui.where(belief.stands_in, _sd(belief.sigma), belief.sigma)
    known = {"sigma": sigma, "example": ui.where(belief.stands_in & (data.sd > 0), "data", "own")}
    # Equal values have no posterior if the SD may be 0.
    s_min = ui.where((data.sd == 0) & (data.n > 1), ui.round_to(data.spread / 200, data.spread / 200), None)
    unknown: dict[str, ui.Value] = {"example": "data", "sd": _sd(data.sd), "s_min": s_min}
    return ui.div(
        ui.link("Open in Explore", "explore", shared | known, cls="button"),
        ui.link("Open in Unknown SD", "unknown_sd", shared | unknown, cls="button"),
        cls="row extra",
    )


def groups(page: ui.Page, data: Data) -> None:
    """The groups are the labels of a group column, or else the table's columns."""
    rows, own = data.groups(), ui.either(data.sample["own"], 0)
    count, are_columns = ui.length(rows), ui.length(data.sample["labels"]) == 0
    freedom, sds = rows[:, 1] - 1, rows[:, 3]
    pooled = ui.sqrt((freedom * sds**2).sum() / ui.maximum(freedom.sum(), 1))
    rest = ui.sift(count, lambda k: k != own)
    options = ui.mapped(rest, lambda k: [ui.text(k), rows[k][0]])
    other = page.selectbox("other", "Compare it with", options, show=False, kind="problem", linked=False)
    place = ui.to_number(other)
    page.show_as(other, ui.text(chosen := ui.where((other != "") & ui.contains(rest, place), place, rest[0])))
    page.add(other, show=count > 2)

    shared: dict[str, ui.Value] = {"name": data.sample["compared"], "unit": data.unit, "example": "own"}
    two: dict[str, ui.Value] = {"s_prior": "half_cauchy"}
    for side, row in (("a", rows[own]), ("b", rows[chosen])):
        two |= {f"label_{side}": row[0], f"n_{side}": row[1]}
        two |= {f"ybar_{side}": _mean(row[1], row[2], row[3]), f"sd_{side}": _sd(row[3])}
    many: dict[str, ui.Value] = {"tau_prior": "half_cauchy", "focus": own}
    estimates = ui.mapped(rows, lambda row: [row[0], _mean(row[1], row[2], pooled), _sd(pooled / ui.sqrt(row[1]))])
    many |= {"groups": estimates, "pooled_sd": _sd(pooled)}
    can_pool = (count <= MOST_GROUPS) & (pooled > 0)
    too_many = f"takes up to {MOST_GROUPS} groups, but there are {count}"
    why_not = ui.where(pooled > 0, too_many, "needs values that vary within a group")
    with page.when(count > 1), page.at("controls"), page.group("group extra"):
        with page.group("row"):
            page.add(ui.link("Open in Two groups", "two_groups", shared | two, cls="button"))
            page.add(ui.link("Open in Many groups", "many_groups", shared | many, cls="button"), show=can_pool)
        page.say(f"The Many groups page {why_not}.", quiet=True, show=~can_pool)
        page.say(UNPAIRED, quiet=True, show=are_columns)
    page.add(ui.p(data.sample["uncompared"], cls="quiet extra"), to="controls", show=data.sample["uncompared"] != "")
