"""Zooms, orbits, flies, walks and picks in the real window, with the display server's own input.

Usage: window.py x11|wayland PROGRAM...

For x11 it uses $DISPLAY. For wayland it starts a headless Sway.
"""

import contextlib
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from devices import LEFT, MIDDLE, RIGHT, X11, Devices, Wayland

SCREEN = (1280, 800)


class Editor:
    def __init__(self, program: list[str]) -> None:
        self.process = subprocess.Popen([*program, "run", "--window", "-"], text=True,
                                        encoding="utf-8", stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE)

    def run(self, command: str, **arguments: object) -> Any:
        assert self.process.stdin and self.process.stdout
        print(json.dumps({"cmd": command, **arguments}), file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline())
        if not reply["ok"]:
            sys.exit(f"{command}: {reply['error']}")
        return reply

    def eye(self) -> list[float]:
        return list(self.run("view.get")["eye"])

    def ahead(self) -> list[float]:
        view = self.run("view.get")
        length = math.dist(view["target"], view["eye"])
        return [(to - at) / length for to, at in zip(view["target"], view["eye"])]

    def heading(self) -> float:
        ahead = self.ahead()
        return math.degrees(math.atan2(ahead[0], -ahead[2]))


def expect(what: str, holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 10
    while not holds():
        if time.monotonic() > deadline:
            sys.exit(f"FAILED: {what}")
        time.sleep(0.1)
    print(f"ok: {what}")


def turn(editor: Editor, devices: Devices) -> float:
    """Moves the mouse right by twice the screen, and gives the degrees that the view has turned."""
    total, last = 0.0, editor.heading()
    for _ in range(64):
        devices.move(2 * SCREEN[0] // 64, 0)
        time.sleep(0.05)
        now = editor.heading()
        total += (now - last + 180) % 360 - 180
        last = now
    return total


def try_window(editor: Editor, devices: Devices, middle: tuple[int, int], home: Path) -> None:
    editor.run("shape.add", shape="box", name="floor", min=[-50, -1, -50], max=[50, 0, 50])
    editor.run("select.none")
    editor.run("view.set", eye=[0, 8, 8], target=[0, 0, 0])
    devices.place(*middle)
    time.sleep(0.5)
    devices.move(2, 2)

    devices.wheel_up()
    expect("the wheel zooms, and does not orbit",
           lambda: editor.eye()[1] < 7.99 and math.dist(editor.ahead(), (0, -0.707, -0.707)) < 0.01)

    devices.button(MIDDLE, True)
    for _ in range(5):
        devices.move(10, 0)
        time.sleep(0.05)
    devices.button(MIDDLE, False)
    expect("the middle button orbits", lambda: abs(editor.heading()) > 3)

    before = editor.eye()
    devices.button(RIGHT, True)
    first, second = turn(editor, devices), turn(editor, devices)
    expect("a flight looks round without end",
           lambda: first > 180 and abs(second / first - 1) < 0.1)
    devices.hold("w", 0.4)
    expect("and goes ahead", lambda: math.dist(editor.eye(), before) > 0.3)
    devices.button(RIGHT, False)

    time.sleep(0.5)
    editor.run("view.set", eye=[0, 8, 8], target=[0, 0, 0])
    devices.button(LEFT, True)
    devices.button(LEFT, False)
    expect("the pointer is where it was, and a click selects",
           lambda: "floor" in json.dumps(editor.run("select.get")))

    devices.hold("space", 0.05)
    expect("Space starts a walk", lambda: editor.eye()[1] < 1.8)
    devices.move(1, 0)
    first, second = turn(editor, devices), turn(editor, devices)
    expect("a walk looks round without end", lambda: first > 180 and abs(second / first - 1) < 0.1)
    before = editor.eye()
    devices.hold("w", 0.5)
    expect("and goes ahead", lambda: math.dist(editor.eye(), before) > 0.5)
    devices.hold("Escape", 0.05)
    expect("Escape ends it", lambda: editor.eye()[1] > 1.8)

    # It goes through the importer, whose arguments and output differ between systems.
    model = str(home / "уровень 水.glb")
    editor.run("file.export", path=model)
    editor.run("file.open", path=model)
    expect("a model opens under any name", lambda: len(editor.run("scene.list")["entities"]) == 1)


@contextlib.contextmanager
def sway(home: Path) -> Iterator[None]:
    runtime = home / "runtime"
    runtime.mkdir(0o700)
    (home / "sway").write_text(f"output * resolution {SCREEN[0]}x{SCREEN[1]}\n"
                               "default_border none\nxwayland disable\n"
                               "seat * pointer_constraint enable\n")
    os.environ.update(XDG_RUNTIME_DIR=str(runtime), WAYLAND_DISPLAY="wayland-1",
                      QT_QPA_PLATFORM="wayland", WLR_BACKENDS="headless", WLR_RENDERER="pixman")
    os.environ.pop("DISPLAY", None)
    # Sway does not run as root.
    user = 65534 if os.getuid() == 0 else None
    if user:
        home.chmod(0o755)
        os.chown(runtime, user, user)
    with subprocess.Popen(["sway", "--config", home / "sway"], user=user, group=user,
                          stderr=subprocess.DEVNULL) as compositor:
        try:
            expect("the compositor starts", (runtime / "wayland-1").exists)
            yield
        finally:
            compositor.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        home = Path(folder)
        os.environ.update({f"XDG_{kind}_HOME": folder for kind in ("CONFIG", "DATA", "STATE")})
        devices: Devices = X11()
        if sys.argv[1] == "wayland":
            stack.enter_context(sway(home))
            devices = Wayland(SCREEN)
        editor = Editor(sys.argv[2:])
        stack.callback(editor.process.wait, 20)
        stack.callback(editor.process.terminate)
        editor.run("view.get")
        try_window(editor, devices, (SCREEN[0] // 2, SCREEN[1] // 2), home)


if __name__ == "__main__":
    main()
