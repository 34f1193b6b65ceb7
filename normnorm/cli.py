"""The `normnorm` command. Each command imports its own libraries, so that none waits for another's."""

import argparse
from pathlib import Path
from urllib.parse import urlencode

INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> None:
    parser = _parser()
    options = parser.parse_args(arguments)
    try:
        options.run(options)
    except ValueError as refusal:
        parser.exit(1, f"normnorm: {refusal}\n")
    except KeyboardInterrupt:
        parser.exit(0 if options.run is _serve else INTERRUPTED)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("normnorm", description="Teach the Bayesian Normal-Normal model.")
    parser.add_argument("--port", type=_port, help="default: 8501, or the next free one")
    parser.add_argument(
        "--host", default="127.0.0.1", help="use 0.0.0.0 so that other devices can connect (default: %(default)s)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="commands")

    export = commands.add_parser("export", help="write the static site, or one picture as one file")
    export.add_argument("target", metavar="DIR|FILE.html", type=Path)
    export.add_argument("--link", metavar="URL", default="", help="a copied link, whose settings it opens with")
    export.add_argument("--lesson", metavar="FILE", type=Path, action="append", default=[], help="a lesson to add")
    export.set_defaults(run=_export)

    homework = commands.add_parser("homework", help="write versions of a problem, for a course site or for paper")
    homework.add_argument("file", metavar="FILE", type=Path)
    homework.add_argument("--link", metavar="URL", default="", help="a copied link, with the story and the numbers")
    homework.add_argument("--versions", metavar="N", default="30", help="default: %(default)s")
    homework.add_argument(
        "--format", metavar="moodle|canvas|csv", help="default: chosen by FILE's extension (.xml, .zip or .csv)"
    )
    homework.set_defaults(run=_homework)
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"must be a whole number from 0 to 65535; got {text!r}")
    return int(text)


def _serve(options: argparse.Namespace) -> None:
    from normnorm.server.launch import serve

    serve(options.host, options.port, open_browser=not options.no_browser)


def _export(options: argparse.Namespace) -> None:
    from normnorm.build.catalogue import scripts
    from normnorm.build.site import export, export_picture

    if options.target.suffix.lower() not in (".html", ".htm"):
        print(f"Wrote the site. Open {export(options.target, options.link, options.lesson)}")
        for lesson in options.lesson:
            print(f"{lesson.name} is at lessons.html?{urlencode({'lesson': lesson.stem})}")
        for script in scripts():
            print(f"Left out pages/{script.file.name}: it is a Streamlit page, which needs a server.")
    elif options.lesson:
        raise ValueError("A lesson needs the whole site. Give a folder instead of the .html file.")
    else:
        export_picture(options.target, options.link)
        print(f"Wrote {options.target}")


def _homework(options: argparse.Namespace) -> None:
    from normnorm.build.writing import replace_file
    from normnorm.homework.files import FORMATS, VERSIONS, advice_on, from_link
    from normnorm.link_text import read_number

    by_ending = {kind.suffix: name for name, kind in FORMATS.items()}
    chosen = options.format or by_ending.get(options.file.suffix.lower())
    if chosen not in FORMATS:
        raise ValueError(f"--format must be one of {', '.join(FORMATS)}.")
    versions = int(read_number("--versions", options.versions, VERSIONS))
    replace_file(options.file, from_link(options.link, versions, chosen))
    if advice := advice_on(options.link):
        print(advice)
    print(f"Wrote {options.file}")
