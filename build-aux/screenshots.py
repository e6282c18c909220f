#!/usr/bin/python3
"""Takes the pictures in data/screenshots from the built-in examples.

Usage: build-aux/screenshots.py, after build-aux/run has built the program. It needs the packages
that build-aux/test installs.
"""

import re
import subprocess
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(SOURCE / "tests/ui"))
sys.dont_write_bytecode = True

from harness import Plumbline  # type: ignore  # noqa: E402

FOLDER = SOURCE / "data/screenshots"
OUTSIDE = (1390, 890)


def capture(app: Plumbline, name: str) -> None:
    path = FOLDER / f"{name}.png"
    app.wait_until_gone("Progress")
    app.screenshot(path)
    subprocess.run(["mogrify", "-define", "png:compression-level=9", path], check=True)


def show_metrics(app: Plumbline) -> None:
    app.show_view("metrics")
    app.click(re.compile(r"^app\b"), "list item")
    app.xdotool("mousemove", *OUTSIDE)


def show_network(app: Plumbline) -> None:
    app.show_view("network")
    app.find(re.compile(r"services · \d+ links"), "label")


def show_capacity(app: Plumbline) -> None:
    app.activate("win.open-plan-example")
    app.find(re.compile("falls? short"))
    app.press("Show Demand Chart")
    app.find(re.compile("Seen every year"))
    app.xdotool("mousemove", *OUTSIDE)


def show_changes(app: Plumbline) -> None:
    app.show_view("changes")
    app.find(re.compile("^Since "), "label")


def show_faults(app: Plumbline) -> None:
    app.xdotool("mousemove", *OUTSIDE)
    app.show_view("faults")
    app.find(re.compile("incidents", re.IGNORECASE))


def show_flows(app: Plumbline) -> None:
    app.show_view("flows")
    app.find(re.compile("jobs"))


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with Plumbline(size=(1280, 800)) as app:
        app.xdotool("mousemove", *OUTSIDE)
        app.activate("win.open-example")
        app.find("Metric List")
        for name, show in (("network", show_network), ("metrics", show_metrics),
                           ("faults", show_faults), ("flows", show_flows)):
            show(app)
            capture(app, name)

    with Plumbline(size=(1280, 800)) as app:
        show_capacity(app)
        capture(app, "capacity")
        show_changes(app)
        capture(app, "changes")


main()
