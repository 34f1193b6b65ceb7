"""How many observations it takes for a credible interval of a given width."""

from normnorm import ui
from normnorm.core import limits
from normnorm.core.known_sd import size_for_sd
from normnorm.parts.known import Known


def observations_needed(known: Known) -> None:
    page, now = known.page, known.now
    half_as_wide = ui.round_to(now.width / 2, now.width / 20)
    with page.at("controls"), page.group(part="sample_size"):
        page.add(ui.h2("How many observations do you need?"))
        width = page.slider("width", "Interval width", half_as_wide, log=True, tint="posterior")

        # Slightly less, so that a rounding error does not add one to a size that is exactly enough.
        exact = size_for_sd(known.tau0, known.sigma, width / (2 * now.z))
        needed, unaided = (ui.ceil(size * (1 - 1e-12)) for size in (exact, exact + now.worth))
        interval = f"{known.level_text} {ui.term('credible interval')}"
        goal = f"at most {now.given(width)}{known.in_units} wide"
        count = ui.b(ui.counted(ui.brief(needed), "observation"), cls="data")
        page.say(
            f"You need {count} in total to make the {interval} {goal}. The sample mean does not affect this. "
            f"With a flat prior you would need {ui.brief(unaided)}.",
            show=needed > 0,
        )
        page.say(ui.b("You need none."), f" The prior's own {interval} is already {goal}.", show=needed <= 0)
        page.say(f"With n = {now.n:,.0f}, the interval is {now.text(now.width)}{known.in_units} wide.", quiet=True)
        can_be_set = (needed > 0) & (needed <= limits.SIZE.hi) & (needed != known.n)
        use: ui.Changes = {"n": needed, "width": width, "refit": True, "rescale": True}
        page.add(ui.div(ui.button("Use this sample size", use, disabled=~can_be_set), cls="row extra"))
