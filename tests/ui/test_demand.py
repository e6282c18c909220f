"""The planner's example: its sale is confirmed, enlarged and moved, and all demand scaled."""

import json
import re

from harness import Plumbline

with Plumbline(size=(1280, 800)) as app:
    app.click("Plan With an Example", "list item")
    app.find(re.compile("First to run out: .*, on 27 Nov 2026"))
    app.press("Show Demand Chart")
    app.find(re.compile(r"^27 Nov 2026, 4 days · [\d.]+× a busy day · Seen every year"))
    app.find("Mean miss")

    app.press(re.compile("^Confirm or Change Event"))
    app.find("Confirm Event")
    app.fill("Event name", "Sale <b>")
    app.fill("Size, against last time", "30%")
    app.find(re.compile("^“30%” is not a size"))
    app.fill("Size, against last time", "+30%")
    app.assert_controls_are_named()
    app.press("Apply")
    app.find(re.compile(r"^27 Nov 2026, 4 days · 2\.\d+× a busy day · Confirmed"))
    app.wait_until_gone("Confirm Event")

    # The sale lies 72% along the three years shown, and the axis' labels take the first tenth.
    chart = app.find("Requests", "group")
    app.click(chart, x=0.728)
    app.find("Change Event")
    app.press("Cancel")
    app.wait_until_gone("Change Event")
    app.drag(chart, (0.728, 0.5), (0.84, 0.5))
    app.find(re.compile(r"^\d+ \w+ 2027, 4 days .* Confirmed"))
    app.activate("win.undo")
    app.find(re.compile("^27 Nov 2026, 4 days .* Confirmed"))

    app.press("Add Event")
    app.fill("First day", "2027-03-01")
    app.press("Apply")
    app.find("1 Mar 2027, 1 day · 2× a busy day · Added")
    app.fill("Scale All Workloads", "+50%")
    app.assert_controls_are_named()

    project = app.home / "shop.plumb"
    app.save_as(project)
    events = json.loads(app.cli("demand", project, "--json"))["workloads"][0]["events"]
    assert {event["name"]: event["status"] for event in events} == {
        "Sale <b>": "confirmed", "Event 1": "added"}
    assert "times 1.5" in app.cli("demand", project)
