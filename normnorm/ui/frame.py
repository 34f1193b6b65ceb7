"""What surrounds every page's content: the header, the regions, the presenter's bar and the card for sharing."""

from normnorm.ui.blocks import button, link, note, save_menu
from normnorm.ui.formula import Expr, Flag, live, text
from normnorm.ui.functions import any_of, where
from normnorm.ui.markup import Content, Later, Node, details, div, element, input_, label, p, span, summary
from normnorm.ui.pages import Page

CHART_FORMATS = ["SVG", "PNG"]
FEATURED_PAGES = "your_data lessons class"  # The menu's bar shows these first, so that a teacher finds them.


def framed(page: Page) -> Node:
    put_away = page.state("put_away", False, kind="view")
    regions = page._regions
    save: Content = save_menu("the chart", CHART_FORMATS) if page._charts else []
    has_bench = any(regions[name] for name in ("intro", "stage", "results", "controls"))
    bench = div(
        div(
            div(regions["intro"], cls="intro"),
            div(
                regions["stage"],
                save,
                cls="stage",
                data_part="chart",
                data_name=page._title,
                show=bool(regions["stage"]),
            ),
            div(regions["warnings"], cls="warnings"),
            cls="main",
        ),
        element("section")(regions["controls"], cls="controls", aria_label="Controls"),
        div(regions["results"], cls="results"),
        cls="bench",
        data_main=has_bench,
        show=has_bench,
    )
    top = div(regions["top"], cls="top", data_main=not has_bench)
    below = element("section")(regions["below"], cls="below extra", aria_label="More detail")
    modes: dict[str, Flag] = {
        "presenting": page.present,
        "embedded": page._embed,
        "withholding": any_of(page.withheld, *(problem != "" for problem, _ in page._rules)),
        "picking": page.parts_shown != "",
        "wide": (page.present & put_away) | page.wide | (not regions["controls"]),
    }
    return div(
        div(_header(page), top, bench, _presenter(page, put_away), cls="screen"),
        below,
        div(p(), button("×", aria_label="Dismiss the message"), cls="notice kept", hidden=True),
        div(cls="meaning kept", role="tooltip", hidden=True),
        div(cls="announcer unseen kept", aria_live="polite"),
        _share_card(),
        cls=text("nn theme-", page._theme, *(where(holds, f" {mode}", "") for mode, holds in modes.items())),
        data_unit=page.controls["unit"].shown if "unit" in page.controls else "",  # A typed number may end in it.
    )


def _tool(words: str, icon: str, sets: Expr | None = None, **attributes: str) -> Node:
    """On a narrow screen only its icon shows."""
    return button(span(words), sets, cls=f"tool {icon}", aria_label=words, title=words, **attributes)


def _header(page: Page) -> Node:
    settings: list[Content] = [
        [p(control.label, cls="quiet"), control.widget] for control in (page._symbol, page._notation, page._theme)
    ]
    has_chart = bool(page._charts and page._regions["stage"])
    present = live({"present": True} | {control.key: 1 for control in page._steps})
    options = div(
        button("QR code", data_share="qr", cls="on-phones"),
        button("Present", present, cls="on-phones"),
        [
            button(f"Save the chart as {form}", data_save=form, cls="on-phones", show=has_chart)
            for form in CHART_FORMATS
        ],
        button("Add this picture to my lesson", data_add_picture=True, show=bool(page._charts)),
        button("Embed in a page or slide", data_share="embed"),
        button("Print", data_print=True),
        button("Redo", data_history="redo", cls="on-phones"),
        button("Reset", data_reset=Later(page._on_reset)),
        settings,
    )
    return element("header")(
        span("norm", span("norm"), cls="brand"),
        element("nav")(
            details(summary(span("More")), div(), cls="menu"), aria_label="Pages", data_featured=FEATURED_PAGES
        ),
        link("Start here", "lessons", {"lesson": "start"}, cls="button start", hidden=True),
        _tool("Undo", "undo", data_history="undo"),
        _tool("Redo", "redo", data_history="redo"),
        _tool("Copy link", "link", data_share="copy"),
        _tool("QR code", "code", data_share="qr"),
        _tool("Present", "show", present),
        details(summary(aria_label="Options", title="Options", cls="tool dots"), options, cls="menu options"),
        show=page.header,
    )


def _presenter(page: Page, put_away: Expr) -> Node:
    leave = {"present": False} | {control.key: control.spec["default"] for control in page._steps}
    return div(
        [div(buttons, cls="row", show=shown) for shown, buttons in page._clickers],
        span(cls="gap"),
        button("Undo", data_history="undo"),
        button(where(put_away, "Show controls", "Hide controls"), {"put_away": ~put_away}, data_keys="c"),
        button("QR code", data_share="qr", data_keys="q"),
        button("Exit", leave, data_keys="Escape", aria_label="Exit presenter mode"),
        cls="presenter row",
        show=page.present,
    )


def _share_card() -> Node:
    return element("dialog")(
        div(p(role="status"), button("Close", data_close=True), cls="row"),
        element("img")(alt="QR code of the link", cls="qr", hidden=True),
        div(
            p("Tick the parts to show. If you tick none, all are shown."),
            div(cls="row parts"),
            element("template")(label(input_(type="checkbox"), span(), cls="check")),
            button("Copy embed code", cls="primary"),
            cls="group embedding",
        ),
        input_(readonly=True, aria_label="The link to this page"),
        note(
            "This address works only on this computer. For a class on the same network, start the app with "
            "“normnorm --host 0.0.0.0”. To share it with anyone, put the folder from “normnorm export” on a web host."
        ),
        cls="share kept",
        aria_label="Share",
    )
