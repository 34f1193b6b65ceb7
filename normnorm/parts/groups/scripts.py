"""Show the code, for the two pages about groups."""

from collections.abc import Mapping

from normnorm import ui
from normnorm.parts.code import literal, show_the_code
from normnorm.parts.curves import covered
from normnorm.parts.groups.many import ManyGroupsModel
from normnorm.parts.groups.setup import Setup
from normnorm.parts.groups.two import TwoGroupsModel

GRID = "# A grid, even in log tau, over the range that holds the posterior."


def _show(setup: Setup, model: str, values: Mapping[str, ui.Value]) -> None:
    samplers = {title: [f"{model}.{title.lower()}", f"{model}.draws"] for title in ("RJAGS", "brms")}
    templates = {"Python": [f"{model}.py"], "R": [f"{model}.R"], **samplers}
    show_the_code(setup.page, templates, {**setup.page.controls, "variable": setup.variable, **values})


def two_groups_code(model: TwoGroupsModel) -> None:
    prior, shared, exact = model.scale_prior, model.shared, model.difference.cells[0]
    values = prior.scripts("s", "s[g]", "sigma", "sigma")
    for group, s in (("a", model.apart.s_a), ("b", model.apart.s_b)):
        ends = ui.where(shared, covered(model.joint.s_a), covered(s))
        values |= {f"{group}_from": ends[0], f"{group}_to": ends[1]}
    _show(model, "two_groups", values | {"prior": prior.text, "shared": ui.where(shared, 1, 0), "exact": exact})


def many_groups_code(model: ManyGroupsModel) -> None:
    tau, (lo, hi) = model.tau, map(literal, covered(model.learned_tau))
    lines = model.scale_prior.scripts("tau", "tau", "sd", "sd_1[1]")
    lines["python_prior"] = (
        f"{GRID}\ntau = {lo} * ({hi} / {lo}) ** ((np.arange(20_000) + 0.5) / 20_000)\n"
        f"log_prior = np.log(tau) + {lines['python_prior']}"
    )
    lines["r_prior"] = (
        f"{GRID}\ntau <- {lo} * ({hi} / {lo})^((1:20000 - 0.5) / 20000)\nlog_prior <- log(tau) + {lines['r_prior']}"
    )
    held = {
        "python_prior": f"tau, log_prior = np.array([{tau}], dtype=float), 0  # It is held fixed.",
        "r_prior": f"tau <- {tau}; log_prior <- 0  # It is held fixed.",
        "jags_prior": f"tau <- {tau}",
        "brms_prior": f'set_prior("constant({literal(tau)})", class = "sd")',
    }
    values = {name: ui.where(model.fixed, held[name], lines[name]) for name in held}
    table = {"estimates": ui.join(model.estimates, ", "), "errors": ui.join(model.errors, ", ")}
    _show(model, "many_groups", {**values, **table, "exact": model.overall.cells[0]})
