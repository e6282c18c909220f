"""Turning a sign round, and adding, editing and removing a metric by a formula."""

import json
import re
import tempfile
from pathlib import Path

from harness import Plumbline


def write_traffic(path):
    rows = [f"{row % 17},{2 * (row % 17) + row % 3},{-5 * (row % 17) - row % 2}"
            for row in range(200)]
    path.write_text("\n".join(["requests,eth0 received,eth0 sent", *rows]))
    return path


def list_metrics(app, project):
    app.save_as(project)
    return {metric["metric"]: metric
            for metric in json.loads(app.cli("show", "--json", project))["metrics"]}


def add_formula(app):
    app.activate("win.add-formula")
    app.fill("Name", "requests")
    app.fill("Formula", "2 * (requests")
    app.find("Character 5: This bracket is never closed")
    app.fill("Formula", "2 * requests")
    app.find("There is a metric called “requests” already")
    app.fill("Name", "traffic")
    app.fill("Formula", "")
    app.click(app.find(re.compile("^Metric: .*sent"), None, app.find("Add Formula", "window")))
    app.find("From 0 to 81, in 200 of 200 rows")
    app.assert_controls_are_named()
    app.press("Add")
    app.find(re.compile("^4 metrics"))


with tempfile.TemporaryDirectory() as folder:
    with Plumbline(write_traffic(Path(folder) / "traffic.csv")) as app:
        app.find(re.compile("^3 metrics"))
        app.activate("win.turn-sign", "eth0 sent")
        app.find("Sign turned round")
        add_formula(app)

        app.activate("win.edit-formula", "traffic")
        app.fill("Formula", '"eth0 sent" + "eth0 received"')
        app.find("From 0 to 115, in 200 of 200 rows")
        app.press("Apply")
        app.wait_until_gone("Edit Formula")
        app.activate("win.remove-formula", "traffic")
        app.find(re.compile("^3 metrics"))
        app.activate("win.undo")
        app.find(re.compile("^4 metrics · .* invariants"))

        metrics = list_metrics(app, Path(folder) / "traffic.plumb")
        assert metrics["eth0 sent"]["negated"]
        assert metrics["traffic"]["definition"] == '"eth0 sent" + "eth0 received"'
