"""A private X server, session bus and home folder, which end with the test."""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from gi.repository import Gio, GLib

import accessible
import leaks

SCREEN_SIZE = (1400, 900)
BOUND_TO_THIS_PROCESS = ["setpriv", "--pdeathsig", "TERM"]

# The bus starts no service by itself, so no portal or keyring of the machine's takes part.
BUS_CONFIGURATION = """<busconfig>
  <type>session</type>
  <listen>unix:tmpdir={folder}</listen>
  <servicedir>{folder}/services</servicedir>
  <policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
  </policy>
</busconfig>"""
ACCESSIBILITY_SERVICE = "/usr/share/dbus-1/services/org.a11y.Bus.service"
NOTIFICATIONS = "org.freedesktop.Notifications"


class Desktop:
    def __init__(self, animations: bool = False) -> None:
        self.home = Path(tempfile.mkdtemp(prefix="plumbline-ui-"))
        self._servers: list[subprocess.Popen[str]] = []
        run = self.home / ".run"
        run.mkdir(mode=0o700)

        self.environment = {key: value for key, value in os.environ.items()
                            if not key.startswith(("XDG_", "GTK_", "WAYLAND_", "AT_SPI_"))}
        self.environment.update(
            HOME=str(self.home), XDG_RUNTIME_DIR=str(run), GDK_BACKEND="x11", GSK_RENDERER="cairo",
            GSETTINGS_BACKEND="keyfile", GIO_USE_VFS="local", G_DEBUG="fatal-warnings",
            ADW_DISABLE_PORTAL="1", LC_ALL="C.UTF-8", TZ="UTC")
        self.environment["ASAN_OPTIONS"] = ":".join(
            [leaks.get_sanitizer_options(run), os.environ.get("ASAN_OPTIONS", "")])

        settings = self.home / ".config/gtk-4.0/settings.ini"
        settings.parent.mkdir(parents=True)
        settings.write_text(f"[Settings]\ngtk-enable-animations={animations:d}\n"
                            "gtk-cursor-blink=false\ngtk-font-name=Cantarell 11\n"
                            "gtk-decoration-layout=:close\n")

        # Without a compositor GTK draws a frame, by which its versions disagree on coordinates.
        settings.with_name("gtk.css").write_text(
            "window.solid-csd { padding: 0; border: none; box-shadow: none; }")

        (run / "services").mkdir()
        shutil.copy(ACCESSIBILITY_SERVICE, run / "services")
        (run / "bus.conf").write_text(BUS_CONFIGURATION.format(folder=run))

        self.environment["DISPLAY"] = ":" + self._serve(
            "Xvfb", "-displayfd", "1", "-screen", "0", "{}x{}x24".format(*SCREEN_SIZE), "-noreset",
            "-nolisten", "tcp")
        address = self._serve("dbus-daemon", f"--config-file={run}/bus.conf", "--print-address")
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = address
        self.session_bus = accessible.connect(address)
        self.accessibility_bus = accessible.connect_to_accessibility_bus(self.session_bus)

    def _serve(self, *command: str) -> str:
        """Starts a server, and returns the address that it prints once it is ready."""
        server = subprocess.Popen([*BOUND_TO_THIS_PROCESS, *command], text=True,
                                  env={**self.environment, "G_DEBUG": ""},
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                                  start_new_session=True)
        self._servers.append(server)
        assert server.stdout is not None
        return server.stdout.readline().strip()

    def serve_notifications(self) -> list[str]:
        """Receives notifications. Returns the list that each notification's body is added to."""
        bus = self.session_bus
        bodies = []

        def notify(connection, sender, path, interface, method, arguments, invocation):
            bodies.append(arguments[4])
            invocation.return_value(GLib.Variant("(u)", (1,)))

        arguments = "".join(f'<arg type="{kind}"/>' for kind in "s u s s s as a{sv} i".split())
        node = Gio.DBusNodeInfo.new_for_xml(
            f'<node><interface name="{NOTIFICATIONS}"><method name="Notify">{arguments}'
            '<arg type="u" direction="out"/></method></interface></node>')
        bus.register_object("/org/freedesktop/Notifications", node.interfaces[0], notify)
        bus.call_sync("org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus",
                      "RequestName", GLib.Variant("(su)", (NOTIFICATIONS, 0)), None, 0, -1)
        return bodies

    def run(self, *command: object) -> str:
        return subprocess.run(list(map(str, command)), env=self.environment, text=True,
                              stdout=subprocess.PIPE).stdout

    def close(self) -> None:
        for server in reversed(self._servers):
            os.killpg(server.pid, signal.SIGTERM)
            server.wait()
        shutil.rmtree(self.home, ignore_errors=True)
