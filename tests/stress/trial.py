"""Runs a script through the real program, under a cap on memory and time."""

import json
import os
import resource
import subprocess
import threading
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Step:
    line: str
    # Words that the error must hold; None if the command must succeed.
    refusal: str | None = None


def does(cmd: str, **arguments: object) -> Step:
    return Step(json.dumps({"cmd": cmd, **arguments}))


def refuses(words: str, cmd: str, **arguments: object) -> Step:
    return Step(does(cmd, **arguments).line, words)


@dataclass(frozen=True)
class Outcome:
    faults: list[str]
    seconds: float
    megabytes: int


def faults_in(steps: list[Step], replies: list[str]) -> list[str]:
    faults = []
    for step, line in zip(steps, replies):
        error = json.loads(line).get("error")
        if step.refusal is None and error is not None:
            faults.append(f"{step.line[:90]} failed: {error[:300]}")
        elif step.refusal is not None and step.refusal not in (error or ""):
            faults.append(f"{step.line[:90]} did not say {step.refusal!r}: {(error or 'ok')[:300]}")
    if len(replies) < len(steps):
        faults.append(f"no reply to {steps[len(replies)].line[:90]}")
    return faults


def run(program: Path, folder: Path, steps: list[Step], megabytes: int, seconds: int) -> Outcome:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))

    (folder / "script").write_text("".join(step.line + "\n" for step in steps))
    homes = {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    began = time.monotonic()
    with (folder / "replies").open("w") as replies:
        child = subprocess.Popen([program, "run", "script"], cwd=folder, stdout=replies,
                                 env=os.environ | homes, preexec_fn=cap)
        timer = threading.Timer(seconds, child.kill)
        timer.start()
        _, status, usage = os.wait4(child.pid, 0)
        timer.cancel()
    took = time.monotonic() - began
    faults = faults_in(steps, (folder / "replies").read_text().splitlines())
    if os.WIFSIGNALED(status):
        faults.append("out of time" if took >= seconds else f"signal {os.WTERMSIG(status)}")
    return Outcome(faults, took, usage.ru_maxrss >> 10)
