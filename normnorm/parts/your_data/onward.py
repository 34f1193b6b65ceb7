"""Links that take the summary, and never the values, to the other pages."""

from normnorm import ui
from normnorm.parts.your_data.data import Data
from normnorm.parts.your_data.reading import MOST_GROUPS
from normnorm.parts.your_data.updating import LEVEL, Belief

UNPAIRED = "These treat each column as a separate group. For the same people measured twice, use “Minus the column”."


def one_sample(data: Data, belief: Belief) -> ui.Node:
    """Each starts a new problem there, in which a prior that is not set here is not set either."""
    shared: dict[str, ui.Value] = {"name": data.name, "unit": data.unit, "n": data.n, "ybar": data.mean, "level": LEVEL}
    shared |= {"mu0": belief.controls[0], "tau0": belief.controls[1]}
    known = {"sigma": belief.sigma, "example": ui.where(belief.stands_in & (data.sd > 0), "data", "own")}
    s_min = ui.where((data.sd == 0) & (data.n > 1), ui.round_to(data.spread / 200, data.spread / 200), None)
    unknown: dict[str, ui.Value] = {"example": "data", "sd": data.sd, "s_min": s_min}  # With equal values, 0 is no use.
    return ui.div(
        ui.link("Open in Explore", "explore", shared | known, cls="button"),
        ui.link("Open in Unknown SD", "unknown_sd", shared | unknown, cls="button"),
        cls="row extra",
    )


def groups(page: ui.Page, data: Data) -> None:
    """The groups are the labels of a group column, or else the table's columns."""
    rows, own = data.groups(), ui.either(data.sample["own"], 0)
    count, are_columns = ui.length(rows), ui.length(data.sample["labels"]) == 0
    freedom = ui.total(count, lambda k: rows[k][1] - 1)
    pooled = ui.sqrt(ui.total(count, lambda k: (rows[k][1] - 1) * rows[k][3] ** 2) / ui.maximum(freedom, 1))
    rest = ui.sift(count, lambda k: k != own)
    options = ui.mapped(rest, lambda k: [ui.text(k), rows[k][0]])
    other = page.selectbox("other", "Compare it with", options, show=False, kind="problem", linked=False)
    place = ui.to_number(other)
    page.show_as(other, ui.text(chosen := ui.where((other != "") & ui.contains(rest, place), place, rest[0])))
    page.add(other, show=count > 2)

    shared: dict[str, ui.Value] = {"name": data.sample["compared"], "unit": data.unit, "example": "own"}
    two: dict[str, ui.Value] = {"s_prior": "half_cauchy"}
    for side, row in (("a", rows[own]), ("b", rows[chosen])):
        two |= {f"{key}_{side}": row[k] for k, key in enumerate(("label", "n", "ybar", "sd"))}
    many: dict[str, ui.Value] = {"tau_prior": "half_cauchy", "focus": own}
    many |= {"groups": ui.mapped(rows, lambda row: [row[0], row[2], pooled / ui.sqrt(row[1])]), "pooled_sd": pooled}
    can_pool = (count <= MOST_GROUPS) & (pooled > 0)
    too_many = f"takes up to {MOST_GROUPS} groups, and these are {count}"
    why_not = ui.where(pooled > 0, too_many, "needs some spread within the groups")
    with page.when(count > 1), page.at("controls"), page.group("group extra"):
        with page.group("row"):
            page.add(ui.link("Open in Two groups", "two_groups", shared | two, cls="button"))
            page.add(ui.link("Open in Many groups", "many_groups", shared | many, cls="button"), show=can_pool)
        page.say(f"Many groups {why_not}.", quiet=True, show=~can_pool)
        page.say(UNPAIRED, quiet=True, show=are_columns)
    page.add(ui.p(data.sample["uncompared"], cls="quiet extra"), to="controls", show=data.sample["uncompared"] != "")
