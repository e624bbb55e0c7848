"""Takes the program to each limit that the manual states, and one step past it.

Usage: limits.py PROGRAM [CASE...]
"""

import math
import struct
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

from trial import Step, does, refuses, run

Case = Callable[[], list[Step]]
CASES: dict[str, tuple[Case, int, int]] = {}
FOLDER = Path()

BOX = does("shape.add", shape="box", name="box", min=[0, 0, 0], max=[1, 1, 1])
# After a refusal, this proves that the scene is still there.
STILL_THERE = does("transform.get", entity="box")


def case(megabytes: int = 1500, seconds: int = 30) -> Callable[[Case], Case]:
    def add(function: Case) -> Case:
        CASES[function.__name__] = (function, megabytes, seconds)
        return function
    return add


def write(name: str, lines: Iterable[str]) -> str:
    with (FOLDER / name).open("w") as file:
        file.writelines(line + "\n" for line in lines)
    return name


def scene(name: str, records: Iterable[str]) -> str:
    return write(f"{name}.blockout", ["blockout 1", *records, "end"])


def opens_up_to(limit: int, words: str, make: Callable[[int], str]) -> list[Step]:
    return [BOX, refuses(words, "file.open", path=make(limit + 1)), STILL_THERE,
            does("file.open", path=make(limit))]


def sparse(name: str, size: int) -> str:
    with (FOLDER / name).open("wb") as file:
        file.truncate(size)
    return name


def grid(name: str, side: int) -> Step:
    return does("shape.add", shape="plane", name=name, columns=side, rows=side,
                min=[0, 0, 0], max=[100, 1, 100])


@case(seconds=5)
def files_past_their_size() -> list[Step]:
    models = [refuses("2048 MB", "file.open", path=sparse(f"large.{kind}", (2 << 30) + 1))
              for kind in ("blockout", "obj", "glb", "gltf", "fbx", "dae", "stl", "ply")]
    return [BOX, *models, refuses("256 MB", "file.open", path=sparse("large.map", (256 << 20) + 1)),
            refuses("1 MB", "keymap.load", path=sparse("keys.json", (1 << 20) + 1)), STILL_THERE]


@case(megabytes=7000, seconds=120)
def file_of_two_gigabytes() -> list[Step]:
    with (FOLDER / "large.obj").open("w") as file:
        file.write("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        for _ in range(2047):
            file.write(("# " + "x" * 61 + "\n") * 16384)
    return [does("file.open", path="large.obj")]


@case(megabytes=4000, seconds=120)
def entities() -> list[Step]:
    def make(count: int) -> str:
        first = 'entity "first"\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 0 1 2'
        return scene(str(count), [first, *(
            f'entity "e{n}"\noffset {n % 1000} 0 {n // 1000}\ninstance "first"'
            for n in range(1, count))])
    return [*opens_up_to(1_000_000, "1000000", make), Step(BOX.line, "1000000"),
            does("pick.under", at=[400, 300]), does("select.all"),
            refuses("1000000", "entity.duplicate"), does("transform.move", by=[1, 0, 0]),
            does("edit.undo"), does("file.save", path="again.blockout")]


@case()
def nesting() -> list[Step]:
    def make(depth: int) -> str:
        return scene(str(depth), ['entity "e0"', *(
            f'entity "e{n}"\nparent "e{n - 1}"' for n in range(1, depth))])
    return [*opens_up_to(256, "256", make), refuses("256", "file.open", path=make(500_000)),
            BOX, refuses("256", "entity.set", entity="box", parent="e255"),
            refuses("256", "entity.group", entities=["e0"])]


@case(megabytes=8000, seconds=180)
def generated_faces() -> list[Step]:
    def make(count: int) -> str:
        return scene(str(count), (
            f'entity "e{n}"\nshape plane\nbox 0 0 0 9 1 9\nset columns 1000\nset rows 1000'
            for n in range(count)))
    return opens_up_to(20, "20000000", make)


@case()
def layers() -> list[Step]:
    return [*opens_up_to(64, "64", lambda count: scene(str(count), (
        f'layer "l{n}" order 0' for n in range(count)))), refuses("64", "layer.set", layer="more")]


@case()
def materials() -> list[Step]:
    return [*opens_up_to(16384, "16384", lambda count: scene(str(count), (
        f'material "{n or "default"}" colour 1 1 1' for n in range(count)))),
        refuses("16384", "material.set", material="more")]


@case()
def bookmarks() -> list[Step]:
    return [*opens_up_to(1000, "1000", lambda count: scene(str(count), (
        f'bookmark "b{n}" eye 0 0 5 target 0 0 0 up 0 1 0 fov 60' for n in range(count)))),
        refuses("1000", "view.bookmark")]


@case()
def materials_of_a_model() -> list[Step]:
    return [does("file.open", path=write("many.obj", (
        f"usemtl m{n}\nv {n} 0 0\nv {n} 1 0\nv {n} 0 1\nf -3 -2 -1" for n in range(100_000)))),
        does("file.export", path="many.glb")]


@case()
def arrays() -> list[Step]:
    array = {"by": [2, 0, 0], "add": True}
    return [BOX, refuses("10000", "entity.array", count=10_001, **array),
            does("entity.array", count=10_000, **array),
            refuses("8000000", "entity.array", count=10_000, **array),
            does("edit.undo"), *[does("entity.array", count=2, **array)] * 8,
            refuses("8 modifiers", "entity.array", count=2, **array)]


@case(megabytes=6000, seconds=180)
def edited_faces() -> list[Step]:
    return [grid("grid", 940), does("select.mode", mode="face"), does("select.all"),
            refuses("8000000", "mesh.subdivide", cuts=3), does("mesh.subdivide", cuts=2),
            refuses("8000000", "mesh.triangulate"), does("pick.under", at=[400, 300]),
            does("edit.undo")]


@case(megabytes=8000, seconds=300)
def exported_corners() -> list[Step]:
    copy = does("entity.duplicate", linked=True, by=[0, 1, 0])
    return [grid("grid", 1000), *[copy] * 9, does("file.export", path="ten.ply"), copy,
            refuses("40000000", "file.export", path="eleven.ply"),
            does("file.export", path="eleven.glb")]


@case(seconds=10)
def script_lines() -> list[Step]:
    def padded(size: int) -> str:
        return '{"cmd": "scene.list"'.ljust(size - 1) + "}"
    return [Step(padded(64 << 20)), Step(padded((64 << 20) + 1), "64 MB"),
            Step('{"cmd": "scene.list", "a": ' + "[" * 1_000_000, "nested"), BOX,
            refuses("4096", "entity.set", entity="box", name="x" * 4097),
            refuses("255", "entity.set", entity="box", name="x" * 256),
            does("entity.set", entity="box", name="x" * 255)]


@case()
def coordinates() -> list[Step]:
    def make(reach: int) -> str:
        return write(f"{reach}.obj", ["v 0 0 0", f"v {reach} 0 0", "v 0 1 0", "f 1 2 3"])
    return [*opens_up_to(10**9, "origin", make), does("select.all"),
            refuses("origin", "transform.move", by=[1, 0, 0]),
            refuses("1000000000", "transform.move", by=[-1.1e9, 0, 0])]


def on_circle(count: int, radius: float) -> list[tuple[float, float]]:
    return [(radius * math.cos(math.tau * n / count), radius * math.sin(math.tau * n / count))
            for n in range(count)]


@case()
def paths() -> list[Step]:
    def path(count: int) -> list[list[float]]:
        return [[x, 0, z] for x, z in on_circle(count, 50)]

    def lasso(count: int) -> list[list[float]]:
        return [[400 + x, 300 + y] for x, y in on_circle(count, 280)]
    return [does("shape.add", shape="wall", points=path(1024)),
            refuses("1024", "shape.add", shape="outline", points=path(1025)),
            does("view.frame"), does("select.mode", mode="face"),
            does("pick.select_within", shape="lasso", points=lasso(20_000)),
            does("pick.select_within", shape="brush", points=lasso(20_000)),
            refuses("20000", "pick.select_within", shape="lasso", points=lasso(20_001))]


@case()
def brush_sides() -> list[Step]:
    def make(sides: int) -> str:
        walls = (f"( {x} {y} 0 ) ( {x} {y} 64 ) ( {x - y} {y + x} 0 ) wall 0 0 0 1 1"
                 for x, y in on_circle(sides - 2, 4096))
        return write(f"{sides}.map", [
            "{", '"classname" "worldspawn"', "{", *walls,
            "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) cap 0 0 0 1 1",
            "( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 ) cap 0 0 0 1 1", "}", "}"])
    return opens_up_to(2048, "2048", make)


@case()
def marker_properties() -> list[Step]:
    def properties(count: int, length: int) -> dict[str, str]:
        return {f"key{n}": "x" * length for n in range(count)}
    return [does("marker.add", kind="note", properties=properties(256, 4096)),
            refuses("256", "marker.add", kind="note", properties=properties(257, 1)),
            refuses("4096", "marker.add", kind="note", properties=properties(1, 4097)),
            does("file.save", path="note.blockout"), does("file.open", path="note.blockout")]


@case()
def pictures() -> list[Step]:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(f">I4s{len(data)}sI", len(data), kind, data, zlib.crc32(kind + data))

    def make(side: int) -> str:
        (FOLDER / f"{side}.png").write_bytes(
            b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">II5B", side, side, 8, 0, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(bytes((side + 1) * side))) + chunk(b"IEND", b""))
        return f"{side}.png"
    return [does("image.add", path=make(8000)), refuses("64", "image.add", path=make(8001))]


@case(megabytes=4000, seconds=300)
def walking() -> list[Step]:
    def floor(side: float) -> list[Step]:
        return [does("file.new"), does("marker.add", kind="start", at=[5, 0, 5]),
                does("shape.add", shape="box", min=[0, -1, 0], max=[side, 0, side])]
    return [*floor(1090), does("level.check"), does("walk.start", at=[5, 0, 5]),
            does("walk.move", direction=[1, 0, 1], seconds=3600),
            refuses("3600", "walk.move", direction=[1, 0, 1], seconds=3601), does("walk.stop"),
            *floor(1200), refuses("hectares", "level.check"),
            *floor(33_000), refuses("across", "level.check")]


@case(megabytes=6000, seconds=120)
def terrains() -> list[Step]:
    def stroke(count: int) -> list[list[float]]:
        return [[x, 0, z] for x, z in on_circle(count, 20)]
    return [does("terrain.add"), does("terrain.stroke", radius=1, points=stroke(20_000)),
            refuses("20000", "terrain.stroke", points=stroke(20_001)),
            refuses("8193", "terrain.import", path=sparse("wide.r16", 2 * 8194 * 8194)),
            does("terrain.import", path=sparse("widest.r16", 2 * 8193 * 8193)),
            refuses("2049", "terrain.import", path="widest.r16", samples=2050)]


@case(seconds=60)
def routes_and_guides() -> list[Step]:
    def route(number: int) -> dict[str, object]:
        return {"name": f"r{number}", "from": [0.5, 1, 0.5], "to": [0.6, 1, 0.5]}

    def guide(number: int) -> dict[str, object]:
        return {"point": [number, 0, 0], "direction": [0, 1, 0]}
    return [BOX, *(does("route.add", **route(n)) for n in range(64)),
            refuses("64", "route.add", **route(64)), does("level.check"),
            *(does("guide.add", **guide(n)) for n in range(1000)),
            refuses("1000", "guide.add", **guide(1000)), STILL_THERE]


@case(megabytes=600, seconds=60)
def too_little_memory() -> list[Step]:
    heavy = scene("heavy", (
        f'entity "e{n}"\nshape plane\nbox 0 0 0 9 1 9\nset columns 1000\nset rows 1000'
        for n in range(20)))
    return [BOX, refuses("memory", "file.open", path=heavy), STILL_THERE, grid("grid", 300),
            does("select.mode", mode="face"), does("select.all"),
            refuses("memory", "mesh.subdivide", cuts=8), does("edit.undo"), STILL_THERE,
            does("file.save", path="kept.blockout")]


def main(program: Path, names: list[str]) -> int:
    global FOLDER
    if unknown := set(names) - set(CASES):
        sys.exit(f"There is no case {', '.join(unknown)}. The cases are: {', '.join(CASES)}")
    failed = 0
    for name in names or CASES:
        steps, megabytes, seconds = CASES[name]
        with tempfile.TemporaryDirectory() as folder:
            FOLDER = Path(folder)
            outcome = run(program, FOLDER, steps(), megabytes, seconds)
        print(f"{'FAIL' if outcome.faults else 'ok':4} {name:24} {outcome.seconds:6.1f} of "
              f"{seconds:3} s {outcome.megabytes:5} of {megabytes:4} MB", flush=True)
        for fault in outcome.faults:
            print(f"       {fault}", flush=True)
        failed += bool(outcome.faults)
    return 1 if failed else 0


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
