"""Fetching from a stand-in for Prometheus on the loopback interface, refreshing, and following."""

import json
import math
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

from harness import Plumbline

NOW = 1773489600
SCRAPE_SECONDS = 15
TOKEN = "a-secret-token"
requests = []
factors = {"hits": 1, "reads": 3}


def count(seconds):
    elapsed = seconds - NOW + 86400
    return 100 * elapsed + 9000 * math.sin(elapsed / 300) + 900 * math.sin(elapsed / 47)


class Prometheus(BaseHTTPRequestHandler):
    def reply(self, status, content):
        body = json.dumps(content).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        if "/label" in self.path:
            return self.reply(200, {"data": [] if "quantile" in self.path else ["hits"]})
        self.reply(200, {"data": {"hits": [{"type": "counter"}], "reads": [{"type": "counter"}]}})

    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        query = form["query"][0]
        requests.append(query)
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return self.reply(401, {"error": "<b>no</b> & never"})
        if query == "time()":
            return self.reply(200, {"data": {"result": [NOW, str(NOW)]}})
        if "mimir" in query:
            return self.reply(401, {"error": "no org id"})
        if "slow" in query:
            return self.rfile.read()  # Until the client hangs up.

        if "step" in form:
            times = range(int(float(form["start"][0])), int(float(form["end"][0])) + 1, 15)
            values = [[time, str(15 + time % 7)] for time in times]
            return self.reply(200, {"data": {"result": [{"metric": {}, "values": values}]}})

        end = int(float(form["time"][0]))
        start = end - int(re.search(r"(\d+)ms", query)[1]) // 1000
        times = [time for time in range(start, end + 1) if time % SCRAPE_SECONDS == 0]
        result = [{"metric": {"__name__": name},
                   "values": [[time, str(round(factor * count(time)))] for time in times]}
                  for name, factor in factors.items()]
        self.reply(200, {"warnings": ["a store is away"] if "partial" in query else [],
                         "data": {"result": result}})

    def log_message(self, *details):
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Prometheus)
threading.Thread(target=server.serve_forever, daemon=True).start()
address = f"http://127.0.0.1:{server.server_port}"


def type_into(app, name, text):
    app.click(name, "entry")
    app.xdotool("type", "--delay", 1, text)


with Plumbline(size=(1024, 600)) as app:
    app.activate("win.prometheus-fetch")
    app.press("Fetch")
    app.find(re.compile("must be a URL"), "label")
    type_into(app, "Address", f"{address}/graph?g0.expr=up")
    app.fill("Selectors", '{job="shop"}')
    app.press("Fetch")
    app.find(re.compile("asks for a password.*<b>no</b> & never"), "label")
    app.assert_controls_are_named()

    app.click("Sign In", "combo box")
    app.find("With a Token", "label")
    app.key("End", "Return")
    type_into(app, "Token", TOKEN)
    app.fill("Selectors", "mimir")
    app.key("Return")
    app.find(re.compile("asks for a tenant"), "label")
    app.wait(lambda: app.find("Tenant", "entry").box[1] < 600, "the page to scroll to the tenant")
    app.fill("Selectors", '{job="shop"}')
    app.key("Return")
    app.find("Fetched 2 metrics", "label")
    app.find("reads", "label")

    # The token lasts while the project is open, and is not saved with it.
    factors["writes"] = 2
    app.activate("win.prometheus-refresh")
    app.find("writes", "label")

    app.activate("win.prometheus-follow")
    app.fill("Selectors", '{job="slow"}')
    app.press("Fetch")
    app.wait(lambda: any("slow" in query for query in requests), "the slow request")
    app.press("Cancel")
    app.fill("Selectors", '{job="partial"}')
    app.press("Fetch")
    app.find(re.compile("a store is away"), "label")
    app.press(app.find("Close", "button", app.tree().children[-1]))
    app.find(re.compile(f"Following.*{address}"))

    project = app.home / "shop.plumb"
    app.save_as(project)
    assert TOKEN.encode() not in project.read_bytes()
    assert "reads" in app.cli("show", project)

    app.quit()
    requests.clear()
    app.start(project)
    app.activate("win.prometheus-refresh")
    app.find(re.compile("token is missing"), "label")
    assert not requests

    type_into(app, "Token", TOKEN)
    app.press("Total the Replicas", "check box")
    labels = re.compile("^More Replica Labels")
    app.fill(labels, "le")
    app.press("Fetch")
    app.find(re.compile("do not name replicas"), "label")
    app.fill(labels, "shard")
    app.press("Fetch")
    app.find("live_replicas", "list item")
    app.find(re.compile("Totals were taken"), "label")
    app.press(app.find("Close", "button", app.tree().children[-1]))
    assert any(re.match(r"sum without\(.*,shard\) \(increase", query) for query in requests)
