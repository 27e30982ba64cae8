"""The icon that stands for the worker's window while it is minimised."""

import sys
from collections.abc import Callable
from threading import Thread
from typing import Any

from PIL import Image, ImageDraw


class Tray:
    def __init__(self, *, show: Callable[[], None], close: Callable[[], None]) -> None:
        self._show, self._close = show, close
        self._icon: Any = None

    def appear(self) -> bool:
        """False on a desktop without a tray, where the window must stay among the minimised ones."""
        import pystray  # It connects to the display as it is imported.

        on_x11 = pystray.Icon.__module__ == "pystray._xorg"
        if on_x11 and not _x11_has_a_tray():
            return False
        if not self._icon:
            show = pystray.MenuItem("Show", lambda: self._show(), default=True)
            menu = pystray.Menu(show, pystray.MenuItem("Finish jobs and quit", lambda: self._close()))
            self._icon = pystray.Icon("gatecrew", _gate(), "Gatecrew worker", menu)
            if on_x11:
                _hear_clicks(self._icon)
            if sys.platform == "darwin":
                self._icon.run_detached()  # It shares Tk's loop, which has the main thread.
            else:
                Thread(target=self._icon.run, daemon=True).start()  # Detached, it would never stop on X11.
        return True

    def disappear(self) -> None:
        if self._icon:
            self._icon.stop()
            self._icon = None


def _x11_has_a_tray() -> bool:
    from Xlib.display import Display

    display = Display()
    try:
        return bool(display.get_selection_owner(display.get_atom(f"_NET_SYSTEM_TRAY_S{display.get_default_screen()}")))
    finally:
        display.close()


def _hear_clicks(icon: Any) -> None:
    """pystray handles clicks but does not ask for them, so in most X11 trays the window could never be brought back."""
    from Xlib import X

    icon._window.change_attributes(event_mask=X.ExposureMask | X.StructureNotifyMask | X.ButtonPressMask)


def _gate() -> Image.Image:
    image = Image.new("RGB", (64, 64), "#4f46e5")
    ImageDraw.Draw(image).line([(18, 52), (18, 16), (46, 16), (46, 52)], fill="white", width=8, joint="curve")
    return image
