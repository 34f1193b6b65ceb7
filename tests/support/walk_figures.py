"""What the Python core gives for the values that a page shows."""

import normnorm as nn
from normnorm.parts.scale_prior import ONE_SAMPLE_FAMILIES


def wrong_figure(seen):
    """Words, if the page's main figure is not the core's to the digits that it shows."""
    for name, solve in SOLVERS.items():
        text = seen["quoted"].get(name)
        is_estimate = name == "m_mean" and "exact_m_mean" in seen["quoted"]  # From MCMC's draws.
        if text and not is_estimate and text not in ("n/a", "infinite", "none") and not seen["shown"].get("drawn_from"):
            digits, _, power = text.partition("e")
            step = 10.0 ** (int(power or 0) - len(digits.partition(".")[2]))
            right = solve(seen["shown"])
            if abs(float(text) - right.mean) > step + 1e-3 * min(right.sd, 1e300):
                return f"{name} is {text}, and the core gives {right.mean}"
    return None


def _scale_prior(shown, name):
    family = ONE_SAMPLE_FAMILIES[shown[f"{name}_prior"]]
    return family.kind(*(shown[f"{name}_{argument}"] for argument in family.arguments))


def _prior(shown):
    return nn.Normal(shown["mu0"], shown["tau0"])


def _sample(shown, suffix=""):
    return nn.Sample(n=shown[f"n{suffix}"], mean=shown[f"ybar{suffix}"], sd=shown.get(f"sd{suffix}"))


def _known_sd(shown):
    batches = shown.get("batches", [])
    if not (batches and shown["batch_empty"]):
        batches = [*batches, (shown["n"], shown["ybar"])]
    belief = _prior(shown)
    for n, mean in batches:
        belief = nn.KnownSD(belief, shown["sigma"]).posterior(nn.Sample(n=n, mean=mean))
    return belief


def _unknown_sd(shown):
    m = nn.Flat() if shown.get("m_prior") == "flat" else _prior(shown)
    return nn.UnknownSD(m, _scale_prior(shown, "s")).posterior(_sample(shown)).m


def _two_groups(shown):
    model = nn.TwoGroups(_prior(shown), _scale_prior(shown, "s"), shared_sd=shown["sds"] == "shared")
    return model.posterior(_sample(shown, "_a"), _sample(shown, "_b")).difference


def _many_groups(shown):
    _, estimates, errors = zip(*shown["groups"], strict=True)
    tau = shown["tau"] if shown["tab"] == "fixed" else _scale_prior(shown, "tau")
    return nn.ManyGroups(_prior(shown), tau).posterior(estimates, errors).mu


SOLVERS = {
    "posterior_mean": _known_sd,
    "exact_m_mean": _unknown_sd,
    "m_mean": _unknown_sd,
    "difference_mean": _two_groups,
    "overall_mean": _many_groups,
}
