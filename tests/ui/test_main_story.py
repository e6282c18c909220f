"""From the example to a capacity answer, and back to it in a reopened project."""

import re

from harness import Plumbline

LEARNT = re.compile(r"^\d+ metrics · \d\d+ invariants$")

# nginx sees each request once, and the peaks of the three kinds add up to about 81 a second.
NEED = re.compile(r"^24\d/s$")

with Plumbline(size=(1024, 600)) as app:
    app.assert_controls_are_named()
    app.click("Explore the Example", "list item")
    app.find(LEARNT)

    app.click("app", "list item")
    app.click(re.compile("^app_requests_total"), "list item")
    app.find(re.compile(r"^1 of \d+$"))
    app.open_menu("Choose an Invariant", "combo box")
    app.find(re.compile("% with "))
    app.key("Down", "Return")
    app.find(re.compile(r"^2 of \d+$"))

    app.fill("Search Metrics", "nginx_http_requests")
    app.click(re.compile("^nginx_http_requests_total"), "list item")
    app.find("nginx_http_requests_total", "group")
    app.find(re.compile(r"invariant, fitness (9\d|100)"))

    app.press("Show in Network")
    app.find(re.compile(r"related metrics · \d+ subnet"), "label")
    app.find("Real Against Predicted")
    app.press("All Services")
    app.find(re.compile(r"^4 services · \d links"), "label")

    app.show_view("capacity")
    app.press("Use These Workloads")
    for kind in ("browse", "checkout", "search"):
        app.fill(f"Forecast for frontend_requests · {kind}", "3x")
    app.fill("Search Resources", "nginx_http_requests")
    app.find(NEED)

    for view in ("metrics", "network", "capacity", "faults", "flows"):
        app.show_view(view)
        app.assert_controls_are_named()

    app.activate("win.show-help-overlay")
    app.find("Move the Crosshair")
    app.key("Escape")
    app.wait_until_gone("Move the Crosshair")

    app.save_as(app.home / "shop.plumb")
    app.quit()
    app.start(app.home / "shop.plumb")
    app.find(LEARNT)
    app.show_view("capacity")
    app.fill("Search Resources", "nginx_http_requests")
    app.find(NEED)
