"""Completing the square, one line at a time, in symbols or with the user's numbers."""

from typing import NamedTuple

from normnorm import ui
from normnorm.parts.known import TINTS, Known
from normnorm.parts.three_ways.same_mean import SIZE, SameMean
from normnorm.ui.digits import significant

STEPS = ("Bayes", "Logs", "Add", "Precision", "Square", "Normal", "Only ȳ")


class Terms(NamedTuple):
    """How one curve's parts are written. Its log is −precision × (θ − centre)² / 2, plus a constant."""

    precision: ui.Content
    centre: ui.Content
    weighted: ui.Content  # Precision × centre
    exponent: ui.Content  # Without its minus sign

    def coloured(self, colour: str) -> "Terms":
        return Terms(*(ui.span(term, cls=colour) for term in self))


def _equation(*pieces: ui.Content) -> ui.Node:
    """A long one wraps between its pieces."""
    return ui.span([ui.span(piece, " ") for piece in pieces], cls="equation")


def _bracketed(*content: ui.Content, tall: bool = True) -> ui.Content:
    left, right = (ui.span(bracket, cls="tall" if tall else None) for bracket in "()")
    return [left, *content, right]


def _exp_of_minus(exponent: ui.Content, colour: str, tall: bool = True) -> ui.Node:
    return ui.span("exp", _bracketed("−", exponent, tall=tall), cls=colour)


class Derivation:
    def __init__(self, known: Known, samples: SameMean) -> None:
        self.page, self.now, self.samples, self.theta = known.page, known.now, samples, known.page.mean_symbol

    def shown(self, line: ui.Expr, with_numbers: ui.Expr) -> ui.Node:
        """The lines up to this one. The last step is an argument of its own, so it stands alone."""
        versions = []
        for numbers, chosen in ((False, ~with_numbers), (True, with_numbers)):
            lines = [
                ui.div(content, cls=ui.where(line == k, "line", "line earlier"), show=(k <= line) & (line < len(STEPS)))
                for k, content in enumerate(self._lines(numbers), 1)
            ]
            alone = ui.div(self._only_the_mean(numbers), cls="line", show=line == len(STEPS))
            versions.append(ui.div(lines, alone, show=chosen))
        return ui.div(
            versions, cls="derivation", data_part="derivation", tabindex=0, role="group", aria_label="Algebra"
        )

    def _lines(self, numbers: bool) -> list[ui.Content]:
        terms, theta, tall = self._in_numbers() if numbers else self._in_symbols(), self.theta, not numbers
        prior, data, posterior = map(Terms.coloured, terms, TINTS)
        bells = [_exp_of_minus(own.exponent, colour, tall) for own, colour in zip(terms, TINTS, strict=True)]
        density, log = (ui.span(f"{prefix}p({theta} | y)", cls="posterior") for prefix in ("", "log "))
        rule: ui.Content = [
            density,
            " ∝ ",
            ui.span(f"p({theta})", cls="prior"),
            " ",
            ui.span(f"p(y | {theta})", cls="data"),
        ]
        equals, constant = f"{ui.span(log, ' ', cls='repeated')}= −", "+ const"
        precisions, weighted = [prior.precision, " + ", data.precision], [prior.weighted, " + ", data.weighted]
        half: ui.Content = "½" if numbers else ui.fraction("1", "2")
        times = " × " if numbers else ""
        if numbers:
            factor: ui.Content = [half, times, posterior.precision]
            mean: ui.Content = ui.fraction(weighted, posterior.precision)
            normal = self.page.normal_text(*map(self.now.text, self.now.posterior))
        else:
            factor = ui.span(ui.fraction("1", "2τₙ²"), cls="posterior")
            mean = [ui.span("τₙ²", cls="posterior"), _bracketed(weighted)]
            normal = self.page.normal_text("μₙ", "τₙ")
        lines = {
            "Multiply. The sign ∝ means “is proportional to”.": [
                _equation(rule, _equation(["∝ ", bells[0]], ["× ", bells[1]]))
            ],
            "Take logs, so that the product becomes a sum.": [
                _equation([log, " = −", prior.exponent], ["− ", data.exponent], constant)
            ],
            f"Expand. Terms with no {theta} join the constant.": [
                _equation(
                    [equals, half, _bracketed(precisions, tall=tall), f"{theta}²"],
                    ["+ ", _bracketed(weighted, tall=tall), theta],
                    constant,
                )
            ],
            "Take the total precision outside the bracket.": [
                _equation([equals, factor, f" ({theta}² − 2", times, posterior.centre, f" {theta})"], f"{constant},"),
                _equation(["where ", posterior.precision, " = ", precisions], ["and ", posterior.centre, " = ", mean]),
            ],
            f"Add {terms[2].centre}² in the bracket. Only the constant changes.": [
                _equation([equals, posterior.exponent], constant)
            ],
            "Undo the log.": [_equation([density, " ∝ ", bells[2], ","], ["which is ", ui.b(normal, cls="posterior")])],
        }
        return [[ui.p(reason, cls="quiet"), equations] for reason, equations in lines.items()]

    def _only_the_mean(self, numbers: bool) -> ui.Content:
        theta, samples, squares = self.theta, self.samples, f"Σ(yᵢ − {self.theta})²"
        now, size = self.now, SIZE if numbers else "n"
        distance = self._distance(now.ybar, self._as_typed(now.ybar)) if numbers else f"({theta} − ȳ)"
        shared = ui.span(f"{size}{distance}²", cls="data")
        if numbers:
            sums = [
                _equation(f"{name}: {squares}", ["= ", shared], f"+ {ui.brief(own)}")
                for name, own in samples.squares.items()
            ]
        else:
            sums = [_equation(squares, ["= ", shared], "+ Σ(yᵢ − ȳ)²")]
        exponent = ui.fraction(squares, f"2{self.page.sd_symbol}²")
        return [
            ui.p("Multiply the densities of the observations yᵢ.", cls="quiet"),
            _equation(ui.span(f"p(y | {theta})", cls="data"), ["∝ ", _exp_of_minus(exponent, "data")]),
            ui.p("Split the sum of squares at ȳ.", cls="quiet"),
            sums,
            ui.p(f"The last term has no {theta} in it, so scaling the likelihood removes it.", cls="quiet"),
        ]

    def _in_symbols(self) -> list[Terms]:
        def terms(count: str, sd: ui.Text, centre: ui.Text) -> Terms:
            precision, weighted = ui.fraction(count or "1", f"{sd}²"), ui.fraction(f"{count}{centre}", f"{sd}²")
            return Terms(precision, centre, weighted, ui.fraction(f"{count}({self.theta} − {centre})²", f"2{sd}²"))

        return [
            terms("", self.page.in_notation("τ₀"), self.page.in_notation("μ₀")),
            terms("n", self.page.sd_symbol, "ȳ"),
            terms("", "τₙ", "μₙ"),
        ]

    def _in_numbers(self) -> list[Terms]:
        def terms(precision: ui.Expr, centre: ui.Expr, digits: ui.Expr) -> Terms:
            short = ui.formatted(ui.to_number(significant(precision)), ".12~g")  # 208, and not 208.000
            signed = ui.where(centre < 0, f"(−{digits})", digits)
            return Terms(short, signed, f"{short} × {signed}", f"½ × {short}{self._distance(centre, digits)}²")

        now = self.now
        return [
            terms(now.prior_precision, now.mu0, self._as_typed(now.mu0)),
            terms(now.data_precision, now.ybar, self._as_typed(now.ybar)),
            terms(now.precision, now.mean, now.text(abs(now.mean))),
        ]

    def _as_typed(self, value: ui.Expr) -> ui.Expr:
        """Without its sign. The endless digits of a sample's mean are rounded."""
        forms = [ui.formatted(abs(value), pattern) for pattern in (".15~g", ".14~e")]
        return ui.first(*((ui.length(form) <= 12, form) for form in forms), otherwise=self.now.text(abs(value)))

    def _distance(self, centre: ui.Expr, digits: ui.Expr) -> str:
        return f"({self.theta} {ui.where(centre < 0, '+', '−')} {digits})"
