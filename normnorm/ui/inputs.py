"""Controls. One call declares the state, its key in the link, its limits and its widget."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from normnorm.core import limits
from normnorm.core.limits import Domain
from normnorm.ui import digits
from normnorm.ui.blocks import box
from normnorm.ui.formula import Changes, Expr, Flag, Json, Number, Text, is_live, live
from normnorm.ui.functions import all_of, clamp, either, is_set, maximum, minimum, where
from normnorm.ui.glossary import explained
from normnorm.ui.layout import Layout
from normnorm.ui.markup import Content, Node, div, element, input_, repeat, span
from normnorm.ui.sheet import Control, Scope, state_of

Range: TypeAlias = tuple[Number, Number]
labelled = element("label")


class Inputs(Layout):
    """Each takes `show` (False leaves the placing to `add`), `scope`, and `also`: what else a user's change sets."""

    def _placed(self, control: Control, widget: Node, show: Flag) -> Control:
        widget.attributes["data_part"] = control.key
        control.widget = widget
        self.add(control, show=show)
        return control

    def number_input(
        self,
        key: str,
        label: str,
        default: Number | None,
        domain: Domain = limits.MEAN,
        *,
        symbol: Text = "",
        percent: bool = False,
        fits: Callable[[Expr], Flag] = lambda _: True,
        stale: Flag = False,
        show: Flag = True,
        scope: Scope = "link",
        also: Changes | None = None,
    ) -> Control:
        """With no default it may be left blank. A live default is a suggestion, which it takes and then keeps.

        It takes the suggestion again when `stale`, or when two of these hold: the problem is new, the value
        no longer `fits`, and the user never set it.
        """
        spec: Json = {"domain": domain, "percent": percent, "blank": default is None, "symbol": symbol}
        if isinstance(default, Expr):
            own, taken = state_of(key), self.state(f"{key}_suggested", scope="tab")
            untouched, fitting = own == taken, live(fits(own))
            kept = where((self.anew & (untouched | ~fitting)) | (untouched & ~fitting) | stale, None, own)
            value = either(kept, clamp(default, 0 if domain.or_zero else domain.lo, domain.hi))
            control = self.declare(key, "number", label, None, scope, also, value, **spec)
            wanted = self.in_sight(True if show is False else show)
            self.remember(control, where(wanted, value, kept))
            self.remember(taken, where(all_of(~is_set(kept), wanted), value, taken))
        else:
            default = None if default is None else domain.check(f"The default of {key}", default)
            control = self.declare(key, "number", label, default, scope, also, **spec)
        return self._placed(control, _field(control, box(control, cls=None)), show)

    def slider(
        self,
        key: str,
        label: str,
        default: Number,
        range: Range | Callable[[Expr], Range] | None = None,
        *,
        log: bool = False,
        whole: bool = False,
        step: float | None = None,
        domain: Domain | None = None,
        symbol: Text = "",
        tint: str = "",
        percent: bool = False,
        follow: Flag = False,
        stale: Flag = False,
        show: Flag = True,
        scope: Scope = "link",
        also: Changes | None = None,
    ) -> Control:
        """`range` is where the thumb can go, or a function of the value; a box beside it takes all of `domain`.

        A live range is taken when values are typed or loaded, or with `follow` after every change.
        """
        domain = domain or _usual_domain(range, log, whole)
        if isinstance(range, tuple) and not any(isinstance(x, Expr) for x in (default, *range)):
            Domain(f"within its range, {range}", *range).check(f"The default of {key}", default)  # type: ignore[arg-type]

        def fits(value: Expr) -> Flag:
            return (value >= range[0]) & (value <= range[1]) if isinstance(range, tuple) else True

        with self.when(True if show is False else show):
            control = self.number_input(
                key,
                label,
                default,
                domain,
                symbol=symbol,
                percent=percent,
                fits=fits,
                stale=stale,
                show=False,
                scope=scope,
                also=also,
            )
        usual = digits.decades if log else lambda value: digits.around(value, maximum(abs(value), 1))
        self.slide(control, range or usual, log=log, step=step, tint=tint, follow=follow | stale)
        self.add(control, show=show)
        return control

    def slide(
        self,
        control: Control,
        range: Range | Callable[[Expr], Range],
        *,
        log: bool = False,
        step: float | None = None,
        tint: str = "",
        follow: Flag = False,
        extra: Content = (),
    ) -> Control:
        """Make a number's widget a slider, where its range depends on controls that were declared after it."""
        if tint not in ("", "prior", "data", "posterior", "predictive"):
            raise ValueError(f"tint must be prior, data, posterior or predictive; got {tint!r}.")
        key, domain = f"{control.key}_range", control.spec["domain"]
        held = self.controls[key] if key in self.controls else self.state(key)
        wanted = where(self.rescale | follow | ~is_set(held), range(control) if callable(range) else range, held)
        lo, hi = (clamp(wanted[end], 0 if domain.or_zero else domain.lo, domain.hi) for end in (0, 1))
        value = either(control, lo)
        self.remember(held, [minimum(lo, value), maximum(hi, value)])
        control.spec.update(range=held.key, log=log, step=step, blank=False)
        control.widget = div(
            span(_caption(control), cls="caption"),
            extra,
            box(control, aria_label=f"{control.label}, exact value"),
            div(div(input_(type="range", step="any", data_key=control.key, aria_label=_spoken(control))), cls="track"),
            cls=f"slider {tint}",
            data_part=control.key,
        )
        return control

    def checkbox(
        self,
        key: str,
        label: Text,
        default: bool = False,
        *,
        show: Flag = True,
        scope: Scope = "link",
        also: Changes | None = None,
    ) -> Control:
        control = self.declare(key, "toggle", key if is_live(label) else str(label), default, scope, also)
        return self._placed(control, labelled(input_(type="checkbox", data_key=key), span(label), cls="check"), show)

    def _choice(
        self,
        key: str,
        label: str,
        options: Mapping[str, Content] | Expr,
        sets: Mapping[str, Changes] | None,
        scope: Scope,
        also: Changes | None,
    ) -> Control:
        if isinstance(options, Expr):
            return self.declare(key, "words", label, "", scope, also, longest=10_000)
        if not isinstance(options, Mapping):
            raise TypeError("Give the options as {key: label}. The key goes into the link, and the label is shown.")
        return self.declare(key, "choice", label, next(iter(options)), scope, also, options=list(options), sets=sets)

    def selectbox(
        self,
        key: str,
        label: str,
        options: Mapping[str, Text] | Expr,
        *,
        sets: Mapping[str, Changes] | None = None,
        unlisted: Sequence[str] = (),
        show: Flag = True,
        scope: Scope = "link",
        also: Changes | None = None,
    ) -> Control:
        """The first option is the default, and `sets` gives the values that come with each. Live options are pairs."""
        control, option = self._choice(key, label, options, sets, scope, also), element("option")
        listed: Content = (
            repeat(options["length"], lambda k: option(options[k][1], value=options[k][0]))
            if isinstance(options, Expr)
            else [option(words, value=name, hidden=name in unlisted) for name, words in options.items()]
        )
        return self._placed(control, _field(control, element("select")(listed, data_key=key, aria_label=label)), show)

    def radio(
        self,
        key: str,
        label: str,
        options: Mapping[str, Content] | Expr,
        *,
        sets: Mapping[str, Changes] | None = None,
        disabled: Flag = False,
        show: Flag = True,
        scope: Scope = "link",
        also: Changes | None = None,
    ) -> Control:
        """Options in a row. The key "" is the state before any is chosen."""

        def option(name: Text, words: Content) -> Node:
            return labelled(input_(type="radio", value=name, data_key=key, disabled=disabled), span(words))

        listed: Content = (
            repeat(options["length"], lambda k: option(options[k][0], options[k][1]))
            if isinstance(options, Expr)
            else [option(name, words) for name, words in options.items() if name]
        )
        widget = div(listed, role="radiogroup", aria_label=label, cls="segments")
        return self._placed(self._choice(key, label, options, sets, scope, also), widget, show)

    def text_input(
        self,
        key: str,
        label: str,
        default: str = "",
        *,
        longest: int = 200,
        lines: int = 1,
        show: Flag = True,
        scope: Scope = "link",
        also: Changes | None = None,
    ) -> Control:
        control = self.declare(key, "words", label, default, scope, also, longest=longest, multiline=lines > 1)
        entry = _text_area(control, lines) if lines > 1 else box(control, cls=None, maxlength=longest)
        return self._placed(control, _field(control, entry), show)

    def rows_input(
        self,
        key: str,
        label: str,
        columns: Mapping[str, Domain | int],
        default: Sequence[Sequence[float | str]],
        *,
        fewest: int = 1,
        most: int = 100,
        show: Flag = True,
        scope: Scope = "link",
        also: Changes | None = None,
    ) -> Control:
        """A list of rows, typed or pasted. A column holds numbers of a domain, or text of so many characters."""
        cells = [
            {"label": name}
            | ({"kind": "words", "longest": to} if isinstance(to, int) else {"kind": "number", "domain": to})
            for name, to in columns.items()
        ]
        control = self.declare(key, "rows", label, default, scope, also, columns=cells, fewest=fewest, most=most)
        return self._placed(control, _field(control, _text_area(control, 8)), show)

    def numbers(self, key: str, label: str, domains: Sequence[Domain], scope: Scope = "link") -> Control:
        """A few numbers in the link, with no widget. They start unset."""
        return self.declare(key, "numbers", label, None, scope, domains=domains)


def _usual_domain(range: object, log: bool, whole: bool) -> Domain:
    if whole:
        lowest = range[0] if isinstance(range, tuple) and isinstance(range[0], int) else 1
        return limits.whole(min(lowest, 1), int(limits.SIZE.hi))
    return limits.SD if log else limits.MEAN


def _caption(control: Control) -> Content:
    symbol = live(control.spec.get("symbol", ""))
    return explained([control.label, [] if symbol is live("") else [" ", span(symbol, cls="symbol")]], control.label)


def _spoken(control: Control) -> Text:
    return f"{control.label} {control.spec['symbol']}".strip()


def _field(control: Control, entry: Node) -> Node:
    return div(span(_caption(control), cls="caption"), entry, cls="field")


def _text_area(control: Control, lines: int) -> Node:
    spelt = "true" if control.spec["kind"] == "words" else "false"
    look = {"rows": lines, "maxlength": control.spec.get("longest"), "spellcheck": spelt}
    return element("textarea")(data_key=control.key, aria_label=control.label, autocomplete="off", **look)
