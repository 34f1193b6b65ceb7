"""The menu of priors on a scale, with each one's sliders, its curve, and what it says in words and in code."""

import tomllib
from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from normnorm import ui
from normnorm.core import limits
from normnorm.core.distributions import Uniform
from normnorm.core.quadrature import ScalePosterior
from normnorm.core.scale_priors import (
    JEFFREYS,
    KERNELS,
    SHAPE,
    Exponential,
    HalfCauchy,
    HalfNormal,
    InverseGammaVariance,
    Jeffreys,
    Kernel,
    PositiveNormal,
    ScalePrior,
)
from normnorm.core.unknown_sd.density import NO_POSTERIOR
from normnorm.parts.code import SCRIPTS, filled
from normnorm.parts.curves import accuracy_for, scale_curve
from normnorm.ui.digits import outward

ALL_AT_ZERO = NO_POSTERIOR.format(sd="the SD", bound="the lower bound")
CUT_OFF = 0.02  # A posterior's density at a bound, times its SD.
Prior = TypeVar("Prior", covariant=True)


class Family(NamedTuple, Generic[Prior]):
    title: str
    kind: type[Prior]
    arguments: tuple[str, ...]
    belief: str


FAMILIES: dict[str, Family[ScalePrior]] = {
    "uniform": Family("Uniform", Uniform, ("min", "max"), "All values between the bounds are equally likely."),
    "half_normal": Family(
        "Half-Normal", HalfNormal, ("scale",), "Small values are most likely, and very large values are very unlikely."
    ),
    "positive_normal": Family(
        "Positive Normal", PositiveNormal, ("centre", "scale"), "This is a Normal curve without its part below 0."
    ),
    "exponential": Family(
        "Exponential",
        Exponential,
        ("scale",),
        "Small values are most likely, and larger values are less and less likely.",
    ),
    "half_cauchy": Family(
        "Half-Cauchy", HalfCauchy, ("scale",), "Small values are most likely, but very large values are possible."
    ),
    "inverse_gamma": Family(
        "Inverse-gamma",
        InverseGammaVariance,
        ("shape", "rate"),
        "Values near 0 are very unlikely, and large values are possible.",
    ),
}
# The SD of one sample can also have a prior whose area is infinite.
ONE_SAMPLE_FAMILIES: dict[str, Family[ScalePrior | Jeffreys]] = {
    **FAMILIES,
    "jeffreys": Family(
        "Flat in log SD", Jeffreys, (), "An SD between 1 and 10 is as likely as an SD between 10 and 100."
    ),
}


def prior_from(family: str, arguments: list[float]) -> ScalePrior | Jeffreys:
    """The Python prior for a menu's `family` and `arguments`, in a request."""
    if family not in ONE_SAMPLE_FAMILIES:
        raise ValueError(f"The prior must be one of {', '.join(ONE_SAMPLE_FAMILIES)}; got {family!r}.")
    return ONE_SAMPLE_FAMILIES[family].kind(*arguments)


class ScalePriorMenu:
    """Its keys are `name` and _prior, _min, _max, _scale, _centre, _shape or _rate. `place` puts it on the page.

    Its arguments start from `typical`, a size that suits the data. Only a prior that is still `unset` follows that.
    While it `is_improper`, its `prior` and `curve` stand for nothing, and only its `kernel` may be used.
    """

    def __init__(
        self,
        page: ui.Page,
        name: str,
        symbol: ui.Text,
        typical: ui.Number,
        defaults: Mapping[str, Any] | None = None,
        *,
        families: Mapping[str, Family[Any]] = FAMILIES,
        usual_family: str = "uniform",
        suggest: Callable[[str, ui.Number], ui.Number] = lambda _, suggestion: suggestion,
        may_follow: ui.Flag = True,
        level: ui.Number = 0.95,
        shared: bool = False,
    ) -> None:
        """`suggest(key, suggestion)` may put another start in place of the usual one."""
        self.page, self.symbol, self.families, given = page, symbol, families, defaults or {}
        common: ui.Common = {"show": False, "kind": "problem", "shared": shared}
        titles, key = {key: family.title for key, family in families.items()}, f"{name}_prior"
        self.family = page.selectbox(
            key,
            "Prior on the SD",
            titles,
            default=given.get(key),
            suggested=usual_family,
            **(common | ui.Common(also={"refit": True, "rescale": True})),
        )
        size = ui.round_to(typical, typical)
        # A caption is plain text, so a symbol that follows the notation comes after it.
        letter, own_symbol = (symbol, "") if isinstance(symbol, str) else ("SD", symbol)

        def slider(argument: str, label: str, suggestion: ui.Number, **options: Any) -> ui.Control:
            key = f"{name}_{argument}"
            options |= {"suggested": suggest(key, suggestion), "renew": True, "tint": "prior", **common}
            with page.when(self._takes(argument)):
                return page.slider(key, label, given.get(key), **options)

        def from_zero(value: ui.Expr) -> tuple[ui.Expr, ui.Expr]:
            return outward(0, 2 * ui.maximum(value, typical), 3)

        hi = slider("max", f"Upper bound on {letter}", 5 * size, symbol=own_symbol, range=from_zero, domain=limits.SD)
        lo = slider("min", f"Lower bound on {letter}", 0, symbol=own_symbol, range=(0, hi), domain=limits.SD_OR_ZERO)
        self.controls = {
            "min": lo,
            "max": hi,
            "centre": slider("centre", "Centre of that prior", size, range=from_zero, domain=limits.SD_OR_ZERO),
            "scale": slider("scale", "Scale of that prior", size, log=True),
            "shape": slider("shape", "Shape of that prior", 1, log=True, domain=SHAPE),
            "rate": slider("rate", "Rate of that prior", ui.tidy(size * size), log=True),
        }
        self.unset = (
            ~ui.any_of(self.family.is_set, *(control.is_set for control in self.controls.values())) & may_follow
        )
        for argument, control in self.controls.items():
            page.remember(control, control, when=self._takes(argument) & ~self.unset)
        self.wide: ui.Changes = {self.family.key: "half_cauchy", self.controls["scale"].key: size}
        crossed = (
            f"The lower bound on {symbol} ({lo.key} = {lo}) must be less than the upper bound ({hi.key} = {hi}). "
            "Move the other bound first."
        )
        page.forbid((self.family == "uniform") & (lo >= hi), crossed, lo, hi)

        self.arguments = self.pick(lambda family, *arguments: list(arguments))
        self.kernel = self._kernel(JEFFREYS)
        self.is_improper = ui.any_of(*(self.family == key for key, one in families.items() if one.kind is Jeffreys))
        self.is_uniform, self.is_on_variance = self.family == "uniform", self.family == "inverse_gamma"
        self.prior = ScalePosterior(ui, self._kernel(KERNELS[HalfNormal](1.0)), accuracy=accuracy_for(level))
        self.curve = scale_curve(self.prior)

    def _kernel(self, if_improper: Kernel) -> Kernel:
        def of(family: Family[Any]) -> Kernel:
            return if_improper if family.kind is Jeffreys else KERNELS[family.kind](*self._of(family))

        kernels = {key: of(family) for key, family in self.families.items()}
        by_field = [dict(zip(kernels, field, strict=True)) for field in zip(*kernels.values(), strict=True)]
        return Kernel(*(ui.pick(self.family, field) for field in by_field))

    def _takes(self, argument: str) -> ui.Expr:
        return ui.any_of(*(self.family == key for key, family in FAMILIES.items() if argument in family.arguments))

    def _of(self, family: Family[Any]) -> list[ui.Control]:
        return [self.controls[argument] for argument in family.arguments]

    def pick(self, result: Callable[..., ui.Value]) -> ui.Expr:
        """result(family, *its arguments), for the family that is chosen."""
        return ui.pick(self.family, {key: result(one, *self._of(one)) for key, one in self.families.items()})

    def place(self, *, words: ui.Flag = True) -> None:
        self.page.add(self.family)
        for argument, control in self.controls.items():
            self.page.add(control, show=self._takes(argument))
        self.page.add(ui.p(self.words, cls="quiet", data_part=self.family.key), to="controls", show=words)

    def warn_if_cut_off(self, *posteriors: ScalePosterior, show: ui.Flag = True) -> None:
        def presses(bound: ui.Number) -> ui.Expr:
            return ui.any_of(*(posterior.pdf(bound) * posterior.sd > CUT_OFF for posterior in posteriors))

        lo, hi = self.kernel.lo, self.kernel.hi
        bound = ui.first(
            (presses(hi), f"upper bound, {hi:.6g}"), ((lo > 0) & presses(lo), f"lower bound, {lo:.6g}"), otherwise=""
        )
        words = f"The posterior of {self.symbol} is cut off by its {bound}, so the answer depends on that bound."
        self.page.warn(words, show=(bound != "") & show)

    @property
    def text(self) -> ui.Expr:
        """As in a model's statement: "Half-Normal(30)"."""
        return self.pick(lambda family, *arguments: f"{family.title}({', '.join(f'{x:.6g}' for x in arguments)})")

    @property
    def words(self) -> ui.Text:
        scale, shape, rate = (self.controls[argument] for argument in ("scale", "shape", "rate"))
        median, high = self.prior.quantile(0.5), self.prior.quantile(0.95)
        chances = f"It gives 50% probability to {self.symbol} under {ui.brief(median)}, and 95% under {ui.brief(high)}."
        shares = ui.first(
            (self.is_improper, "The area under this prior is infinite, so it has no mean, SD or interval."),
            (high < limits.LARGEST, chances),
            otherwise="Much of this prior is on values too large to be measured.",
        )
        aside = ui.first(
            (self.family == "exponential", f" The mean of this prior equals its scale, {scale:.6g}."),
            (self.is_on_variance, f" The precision, 1/{self.symbol}², is Gamma({shape:.6g}, {rate:.6g})."),
            otherwise="",
        )
        return f"{self.pick(lambda family, *_: family.belief)} {shares}{aside}"

    def scripts(self, name: str, in_jags: str, kind: str, in_stan: str) -> dict[str, ui.Value]:
        """This prior in every language, under the names that templates use. `kind` is its class in brms."""
        lines = tomllib.loads((SCRIPTS / "scale_priors.toml").read_text("utf-8"))
        values: ui.Changes = {**self.controls, "s": name, "in_jags": in_jags, "kind": kind, "in_stan": in_stan}
        return {
            f"{language}_prior": ui.pick(self.family, {k: filled(lines[k][language], values) for k in self.families})
            for language in ("python", "r", "jags", "brms")
        }
