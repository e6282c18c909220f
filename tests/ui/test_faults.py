"""Finding a fault, looking into it, changing what is normal, and following a growing file."""

import json
import math
import random
import re
import tempfile
from pathlib import Path

from gi.repository import GLib

from harness import Plumbline

START = 1_767_225_600
STEP = 300
SHIFT = 1000
CPU = "cpu <b>&"
HEADER = f"time,web/requests,web/bytes,web/{CPU},db/queries,db/reads,db/errors\n"
FAULTS = {"db/queries": [range(420, 440), range(620, 640), range(820, 840)],
          "db/errors": [range(520, 540)]}


def make_rows(rows):
    def line(row):
        noise = random.Random(row)
        load = 100 + 30 * math.sin(row / 9) + noise.gauss(0, 5)
        values = [weight * load * noise.gauss(1, 0.005) for weight in (1, 900, 0.1, 3, 7)] + [0]
        if any(row in period for period in FAULTS["db/queries"]):
            values[3] *= 2
        if any(row in period for period in FAULTS["db/errors"]):
            values[5] = 40
        if row >= SHIFT:
            values[1] *= 1.5
        return f"{START + STEP * row}," + ",".join(f"{value:.6g}" for value in values) + "\n"

    return "".join(map(line, rows))


def write(path, rows):
    path.write_text(HEADER + make_rows(rows))
    return path


def share_the_crosshair(app):
    def read_timeline():
        x, y, width, height = app.find("Score Timeline").box
        return app.desktop.run("import", "-silent", "-window", "root", "-crop",
                               f"{width}x{height}+{x}+{y}", "-format", "%#", "info:")

    seen = set()
    for share in (0.3, 0.6, 0.9):
        app.point("Evidence", "group", x=share)
        seen.add(app.wait(lambda: {read_timeline()} - seen, "the timeline to follow").pop())


def list_incidents(app):
    rows = app.find_all(re.compile(r"^\d\. "), "list item")
    return [row.name[0] for row in sorted(rows, key=lambda row: row.box[1])]


def look_into_incidents(app):
    app.find("3 Incidents")
    app.find(re.compile("^Checked 6 of 6"))
    app.press("Latest First")
    app.wait(lambda: list_incidents(app) == ["3", "2", "1"], "the latest first")
    app.press("Latest First")
    app.click("1. db/queries", "list item")
    app.find("Incident 1", "label")
    app.find(re.compile("^Broke with"))
    app.assert_controls_are_named()

    share_the_crosshair(app)

    app.find("db", "label")
    app.click("Group the Suspects", "combo box")
    app.find("By Rank", "label")
    app.key("End", "Return")
    app.wait_until_gone("db", "label")

    app.click("What Broke", "tab")
    app.find(re.compile(r": [1-9] broken$"))
    app.press_menu_item("Network Menu", "PDF Document…")
    app.choose_file(app.home / "broken.pdf")
    app.find("Exported “broken.pdf”")
    assert "queries" in app.desktop.run("pdftotext", app.home / "broken.pdf", "-")
    app.find("Time in the Incident", "slider").set_value(START + STEP * 419)
    app.find(re.compile(r": 0 broken$"))

    app.press("Note…")
    app.fill("Cause", "Cache <off>")
    app.press("Save")
    app.find("Cause: Cache <off>")
    app.press_menu_item("Export the Incident", "Markdown…")
    app.choose_file(app.home / "incident.md")
    app.find("Exported “incident.md”")
    assert "Cause: Cache \\<off\\>" in (app.home / "incident.md").read_text()
    app.press_menu_item("Export the Incident", "Copy as Text")
    app.find("Incident copied")
    app.click("3. db/queries", "list item")
    app.find(re.compile("^Like the incident of .* Cause: Cache <off>$"))

    app.drag("Score Timeline", (0.42, 0.4), (0.52, 0.4))
    app.find("What Changed Here")
    app.find("Was constant, and rose")


def share_the_selection(app):
    app.activate("win.what-changed", GLib.Variant("(dd)", (START + STEP * 420, START + STEP * 540)))
    app.click("db/queries", "list item")
    app.show_view("metrics")
    app.find("db/queries", "group")

    app.click("db/errors", "list item")
    app.show_view("faults")
    app.find("Suspects", "label")
    app.wait(lambda: app.find("db/errors", "list item").has_state("selected"), "the suspect")


def change_what_is_normal(app):
    app.click("2. db/errors", "list item")
    app.click("Evidence", "tab")
    app.press_menu_item("Evidence Menu", "Mute Metric")
    app.find("2 Incidents")
    app.press_menu_item("Faults Menu", "Mute Metrics…")
    app.fill("Name or Pattern", "db/*")
    app.find("Matches 3 metrics")
    app.press("Mute")
    app.find("No Incidents")
    app.activate("win.undo")
    app.find("2 Incidents")
    app.press("Accept as Normal")
    app.find("No Incidents")
    app.activate("win.undo")
    app.find("2 Incidents")

    app.press("Baseline…")
    app.find("Muted metric")
    app.find_focus("Baseline Timeline")
    app.drag("Baseline Timeline", (0.3, 0.4), (0.4, 0.4))
    app.press("Leave Out Selection")
    app.find("Left out")
    app.find("False Incidents a Month", "spin button").set_value(0.5)
    app.assert_controls_are_named()
    app.press(app.find_all("Take Back", "button")[-1])
    app.wait_until_gone("Muted metric")
    app.key("Escape")
    app.find("3 Incidents")


def rename(app):
    app.show_view("metrics")
    app.click("db/queries", "list item")
    app.press("Edit Metric")
    app.fill("Display Name", "Queries <main>")
    app.press("Apply")

    app.show_view("faults")
    app.click("1. Queries <main>", "list item")
    app.find("Queries <main>", "list item")
    app.point_away()
    app.wait_until_gone(re.compile("db/queries"), "label")
    app.activate("win.undo")
    app.find("1. db/queries", "list item")


def ask_about_the_baseline(app):
    app.activate("win.what-changed", GLib.Variant("(dd)", (START + STEP * 10, START + STEP * 30)))
    app.find("Nothing Broke Here")
    app.press("Back to New Data")
    app.find("3 Incidents")


def accept_a_shift(app, path):
    app.press("Check New Data…")
    app.choose_file(path)
    app.find(re.compile(r"^\+\d+% since"), "label")
    app.click(app.find("web/bytes", "list item", app.find("Shifts", "list")))
    app.press("Accept as Normal")
    app.wait_until_gone("Shifts", "list")
    app.activate("win.undo")
    app.activate("win.undo")
    app.find("3 Incidents")


def validate(app, faulty):
    app.activate("win.validate")
    app.choose_file(faulty)
    app.find(re.compile(r"^Invariants: \d+ held, [1-9] failed"))
    app.activate("win.undo")


def follow(app, live):
    notifications = app.desktop.serve_notifications()
    app.press("Follow a File…")
    app.choose_file(live)
    app.find("No Incidents")
    with live.open("a") as file:
        file.write(make_rows(range(800, 830)))
    app.wait(lambda: notifications, "a notification")
    assert len(notifications) == 1 and notifications[0].startswith("db/queries\nToo high")
    app.find(re.compile(", still open$"))
    app.press("Stop Following")
    app.find("Follow a File…", "button")


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    later = write(folder / "later.csv", range(400, 700))

    with Plumbline(write(folder / "normal.csv", range(400))) as app:
        app.find("Metric List")
        app.show_view("faults")
        app.find(re.compile("normal.csv$"), "label")
        app.find("No Incidents")
        app.press("Check New Data…")
        app.choose_file(later)
        look_into_incidents(app)
        share_the_selection(app)
        change_what_is_normal(app)
        rename(app)
        ask_about_the_baseline(app)
        accept_a_shift(app, write(folder / "shifted.csv", range(SHIFT - 60, SHIFT + 140)))
        validate(app, later)
        follow(app, write(folder / "live.csv", range(700, 800)))

        app.save_as(folder / "saved.plumb")
        saved = json.loads(app.cli("baseline", folder / "saved.plumb", "--json"))
        assert [change["kind"] for change in saved["changes"]] == ["cut"]
        assert saved["false_incidents"] == 0.5
        app.quit()
        app.start(folder / "saved.plumb")
        app.find("Metric List")
        app.show_view("faults")
        app.find(re.compile("^Like the incident of .* Cause: Cache <off>$"))
