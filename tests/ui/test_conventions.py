"""What any GNOME application does: help, drag and drop, narrow windows and high contrast."""

import itertools
import re
import select
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

from fixtures import write_metrics
from harness import CONTROLS, Plumbline

VIEWS = {"metrics": "Metric List", "network": "Network of Invariants",
         "capacity": "Use These Workloads", "faults": "Score Timeline",
         "flows": "Graph of Job Flows", "changes": "Add Change…"}
NARROW = (400, 700)


def install_help_viewer(app):
    """Stands in for Yelp. Returns the file to which it adds each address."""
    folder = app.home / ".local/share/applications"
    folder.mkdir(parents=True)
    viewer = app.home / "viewer"
    viewer.write_text('#!/bin/sh\necho "$1" >> "$HOME/addresses"\n')
    viewer.chmod(0o755)
    (folder / "viewer.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName=Viewer\nExec={viewer} %u\n")
    (app.home / ".config/mimeapps.list").write_text("[Default Applications]\n" + "".join(
        f"x-scheme-handler/{scheme}=viewer.desktop\n" for scheme in ("help", "ghelp")))
    return app.home / "addresses"


def ask_for_help(app, addresses):
    """Returns the page that F1 opens."""
    addresses.write_text("")
    app.key("F1")
    address = urlsplit(app.wait(addresses.read_text, "the help viewer").strip())
    if address.scheme == "help":
        return Path(address.path).name
    assert Path(unquote(address.path), f"{address.query}.page").exists()
    return address.query


def drop(app, path):
    def move_until_accepted():
        step = next(steps)
        app.xdotool("mousemove", step, step)
        return select.select([source.stdout], [], [], 0)[0]

    steps = itertools.chain(range(30, 300, 10), itertools.cycle([300, 310]))
    source = subprocess.Popen([sys.executable, Path(__file__).with_name("drag_source.py"), path],
                              stdout=subprocess.PIPE,
                              env={**app.desktop.environment, "GTK_A11Y": "none", "G_DEBUG": ""})
    try:
        window = app.wait(lambda: app.desktop.run("xdotool", "search", "--onlyvisible", "--name",
                                                  "Drag Source").strip(), "the source")
        app.xdotool("mousemove", "--window", window, 20, 20, "mousedown", 1)
        app.wait(move_until_accepted, "the window to accept the drag")
        app.xdotool("mouseup", 1)
        app.press("Import")
    finally:
        source.kill()
        source.wait()


def list_controls_outside(app, width):
    """By their middles, since later versions of GTK report edges that are a little off."""
    return [widget for widget in app.tree().walk() if widget.role in CONTROLS
            and not 0 <= widget.box[0] + widget.box[2] / 2 <= width]


with Plumbline() as app:
    addresses = install_help_viewer(app)
    app.quit()
    app.start()
    assert ask_for_help(app, addresses) == "index"

    drop(app, write_metrics(app.home / "two words.csv"))
    app.find(re.compile("^7 metrics · "))
    for view in VIEWS:
        app.show_view(view)
        assert ask_for_help(app, addresses) == view

    app.resize(NARROW)
    app.quit()

    app.desktop.environment["ADW_DEBUG_HIGH_CONTRAST"] = "1"
    app.start()
    app.activate("win.open-example")
    for view, content in VIEWS.items():
        app.find("Example", "window")
        app.show_view(view)
        app.find(content)
        app.assert_controls_are_named()
        app.wait(lambda: not list_controls_outside(app, NARROW[0]), f"the {view} view to fit")
