"""The `normnorm` command."""

import argparse
from pathlib import Path


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("normnorm", description="Teach the Bayesian Normal-Normal model.")
    parser.add_argument("--port", type=_port, help="default: 8501, or the next free one")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets the classroom in (default: %(default)s)")
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")
    exporting = parser.add_subparsers(dest="command").add_parser("export", help="write the static site")
    exporting.add_argument("folder", metavar="DIR", type=Path)
    exporting.add_argument("--link", metavar="URL", default="", help="a scenario for the site to open on")
    options = parser.parse_args(arguments)
    try:
        # Imported here, so that neither command waits for the other's libraries.
        if options.command == "export":
            from normnorm.web.site import export

            print(f"Wrote the site. Open {export(options.folder, options.link)}")
        else:
            from normnorm.web.server import serve

            serve(options.host, options.port, open_browser=not options.no_browser)
    except ValueError as refusal:
        parser.exit(1, f"normnorm: {refusal}\n")


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"must be a whole number from 0 to 65535; got {text!r}")
    return int(text)
