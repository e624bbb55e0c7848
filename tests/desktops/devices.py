"""A real mouse and keyboard, as the display server sees them."""

import os
import socket
import struct
import subprocess
import time
from typing import Protocol

LEFT, MIDDLE, RIGHT = 1, 2, 3


class Devices(Protocol):
    def place(self, x: int, y: int) -> None: ...
    def move(self, x: int, y: int) -> None: ...
    def button(self, button: int, down: bool) -> None: ...
    def wheel_up(self) -> None: ...
    def hold(self, key: str, seconds: float) -> None: ...


class X11:
    def place(self, x: int, y: int) -> None:
        """From the corner of the window, which Wine puts in the middle of the screen."""
        self._do("search", "--sync", "--onlyvisible", "--name", "Blockwright",
                 "mousemove", "--window", "%1", x, y)

    def move(self, x: int, y: int) -> None:
        self._do("mousemove_relative", "--", x, y)

    def button(self, button: int, down: bool) -> None:
        self._do("mousedown" if down else "mouseup", button)

    def wheel_up(self) -> None:
        self._do("click", 4)

    def hold(self, key: str, seconds: float) -> None:
        self._do("keydown", key, "sleep", seconds, "keyup", key)

    @staticmethod
    def _do(*words: object) -> None:
        subprocess.run(["xdotool", *map(str, words)], check=True)


class Wayland:
    """Speaks wlroots's protocols for virtual devices, for which Debian has no program."""

    REGISTRY, DONE, SEAT, POINTERS, KEYBOARDS, POINTER, KEYBOARD = range(2, 9)
    MOTION, MOTION_ABSOLUTE, BUTTON, AXIS, FRAME, AXIS_SOURCE = range(6)
    CODES = {LEFT: 0x110, RIGHT: 0x111, MIDDLE: 0x112}
    KEYS = {"Escape": 1, "w": 17, "space": 57}
    KEYMAP = (b'xkb_keymap { xkb_keycodes { include "evdev" }; xkb_types { include "complete" };'
              b'xkb_compat { include "complete" }; xkb_symbols { include "pc+us" }; };\0')
    FIXED = 256

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(os.path.join(os.environ["XDG_RUNTIME_DIR"],
                                         os.environ["WAYLAND_DISPLAY"]))
        self._send(1, 1, struct.pack("I", self.REGISTRY))
        self._send(1, 0, struct.pack("I", self.DONE))
        events = self.socket.makefile("rb")
        offers = []
        while (head := struct.unpack("IHH", events.read(8)))[0] != self.DONE:
            offers.append(events.read(head[2] - 8))
        for number, name in enumerate((b"wl_seat", b"zwlr_virtual_pointer_manager_v1",
                                       b"zwp_virtual_keyboard_manager_v1"), self.SEAT):
            offer = next(offer for offer in offers if name in offer)
            self._send(self.REGISTRY, 0, offer[:-4] + struct.pack("II", 1, number))
        self._send(self.POINTERS, 0, struct.pack("II", self.SEAT, self.POINTER))
        self._send(self.KEYBOARDS, 0, struct.pack("II", self.SEAT, self.KEYBOARD))
        keymap = os.memfd_create("keymap")
        os.write(keymap, self.KEYMAP)
        message = struct.pack("IHHII", self.KEYBOARD, 0, 16, 1, len(self.KEYMAP))
        socket.send_fds(self.socket, [message], [keymap])

    def place(self, x: int, y: int) -> None:
        self._event(self.MOTION_ABSOLUTE, x, y, *self.size)

    def move(self, x: int, y: int) -> None:
        self._event(self.MOTION, x * self.FIXED, y * self.FIXED)

    def button(self, button: int, down: bool) -> None:
        self._event(self.BUTTON, self.CODES[button], down)

    def wheel_up(self) -> None:
        """A fine wheel: a part of a notch."""
        self._send(self.POINTER, self.AXIS_SOURCE, struct.pack("I", 0))
        self._event(self.AXIS, 0, -4 * self.FIXED)

    def hold(self, key: str, seconds: float) -> None:
        for down in (True, False):
            self._send(self.KEYBOARD, 1, struct.pack("3I", self._now(), self.KEYS[key], down))
            time.sleep(seconds * down)

    @staticmethod
    def _now() -> int:
        return int(time.monotonic() * 1000) % 2**31

    def _event(self, request: int, *numbers: int) -> None:
        body = struct.pack(f"{len(numbers) + 1}i", self._now(), *numbers)
        self._send(self.POINTER, request, body)
        self._send(self.POINTER, self.FRAME, b"")

    def _send(self, target: int, request: int, body: bytes) -> None:
        self.socket.sendall(struct.pack("IHH", target, request, len(body) + 8) + body)
