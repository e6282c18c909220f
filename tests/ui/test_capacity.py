"""From the example to a forecast, limits, scenarios, an exported PDF and a narrow window."""

import json
import re
import subprocess

from harness import Plumbline

with Plumbline(size=(1024, 600)) as app:
    app.activate("win.open-example")
    app.find("Metric List")
    app.show_view("capacity")
    app.find("frontend_requests · checkout", "check box")
    app.press("Use These Workloads")
    app.find("Set limits to see what runs out first.")

    for kind in ("browse", "checkout", "search"):
        app.fill(f"Forecast for frontend_requests · {kind}", "3")
    app.find(re.compile(r"^The forecast reaches 2\.\d+× the highest load"))
    app.fill("Forecast for frontend_requests · browse", "plenty")
    app.find("“plenty” is not a multiple such as 3x")
    app.fill("Forecast for frontend_requests · browse", "3x")

    app.press("Add Limit or Pool")
    app.fill("Metrics", "process_cpu*app*")
    app.fill("Capacity of each", "0.04")
    app.fill("Target use in percent", "80")
    app.find(re.compile("^Matches 3 metrics"))
    app.fill("Summed in a pool called (optional)", "App <CPU> & co")
    app.find("3 replicas are alive at the end of the data.")
    app.press("Apply")
    app.find(re.compile("^2 of 2 resources fall short"))
    app.assert_controls_are_named()

    app.activate("win.undo")
    app.find("Set limits to see what runs out first.")
    app.activate("win.redo")
    app.fill("Search Resources", "& co")
    app.find(re.compile(r"^Grow to \d replicas$"))

    app.press("New Scenario")
    app.fill("Scenario name", "Steady growth")
    app.press("Apply")
    app.find("Steady growth")
    for kind in ("browse", "checkout", "search"):
        app.fill(f"Forecast for frontend_requests · {kind}", "10%/month")
    app.find(re.compile(r"^Runs out \d+ \w+ \d{4}"))

    app.press("Compare Scenarios")
    comparison = app.find("Scenarios Side by Side")
    app.find("Steady growth", "label", within=comparison)
    app.find("Forecast", "label", within=comparison)
    app.key("Escape")
    app.wait_until_gone("Scenarios Side by Side")

    app.fill("Search Resources", "")
    app.show_view("metrics")
    app.fill("Search Metrics", "redis_net_input")
    app.click(re.compile("^redis_net_input_bytes"), "list item")
    app.press("Edit Metric")
    app.fill("Display Name", "Cache <in>")
    app.press("Apply")
    app.wait_until_gone("Display Name")
    app.activate("win.learning")
    app.find("Most Inputs", "spin button").set_value(2)
    app.press("Apply")
    app.wait_until_gone("Most Inputs")
    app.show_view("capacity")
    app.find(re.compile("^Cache <in> = "))
    app.find(re.compile("^2 of 2 resources fall short"))

    report = app.home / "plan.pdf"
    app.press_menu_item("Export", "PDF Report…")
    app.choose_file(report)
    app.find("Exported “plan.pdf”")
    text = subprocess.check_output(["pdftotext", report, "-"], text=True)
    for words in ("“Steady growth”", "App <CPU> & co", "Scenarios side by side", "replicas",
                  "Cache <in>"):
        assert words in text, words

    app.save_as(app.home / "shop.plumb")
    plan = json.loads(app.cli("plan", app.home / "shop.plumb", "--json"))
    assert plan["scenario"] == "Steady growth"
    assert len(plan["resources"]) == 2

    app.fill("Search Resources", "frontend_response_bytes browse")
    app.press("Show on Network")
    app.find(re.compile("Route to frontend_response_bytes"))
    app.show_view("metrics")
    app.find(re.compile("^frontend_response_bytes"), "group")

    app.quit()
    app.start(app.home / "shop.plumb")
    app.find(re.compile(r"^\d+ metrics"))
    app.show_view("capacity")
    app.find("Steady growth")
    app.find(re.compile(r"^Runs out \d+ \w+ \d{4}"))

    app.resize((400, 600))
    app.wait_until_gone("Limit…", "button")
    app.click("App <CPU> & co", "label")
    app.find(re.compile(r"^Grow to \d replicas$"))
    app.assert_controls_are_named()
    assert app.tree().children[0].box[2] <= 400
    app.press("Back to the List")
    app.find("Search Resources", "entry")
