"""A window from which the file named on the command line can be dragged, as from Files.

It prints a line once a window under the pointer would accept the drop.
"""

import sys

import gi

gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})
from gi.repository import Gdk, GLib, Gtk  # noqa: E402


def report(drag, _):
    if drag.get_selected_action():
        print("accepted", flush=True)


uris = GLib.Bytes(f"{GLib.filename_to_uri(sys.argv[1])}\r\n".encode())
window = Gtk.Window(title="Drag Source", decorated=False, default_width=100, default_height=100)
source = Gtk.DragSource(content=Gdk.ContentProvider.new_for_bytes("text/uri-list", uris))
source.connect("drag-begin", lambda _, drag: drag.connect("notify::selected-action", report))
window.add_controller(source)
window.present()
GLib.MainLoop().run()
