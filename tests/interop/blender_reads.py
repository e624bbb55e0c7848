"""Runs inside Blender: imports each file, and prints its meshes in Blockwright's axes."""

import json
import sys
from pathlib import Path
from typing import Any

import bmesh
import bpy
import numpy
from mathutils import Matrix

# Blender 3.4's glTF importer uses a name that Debian's NumPy has dropped.
setattr(numpy, "bool", bool)

IMPORTERS = {".glb": bpy.ops.import_scene.gltf, ".gltf": bpy.ops.import_scene.gltf,
             ".fbx": bpy.ops.import_scene.fbx, ".obj": bpy.ops.wm.obj_import,
             ".stl": bpy.ops.import_mesh.stl, ".ply": bpy.ops.import_mesh.ply}
TO_Y_UP = Matrix(((1, 0, 0, 0), (0, 0, 1, 0), (0, -1, 0, 0), (0, 0, 0, 1)))


def is_pictured(thing: Any) -> bool:
    return any(node.type == "TEX_IMAGE" and node.image.size[0] > 0
               for slot in thing.material_slots if slot.material and slot.material.node_tree
               for node in slot.material.node_tree.nodes)


def describe(thing: Any, axes: Any) -> dict[str, Any]:
    mesh = bmesh.new()
    mesh.from_mesh(thing.data)
    mesh.transform(axes @ thing.matrix_world)
    mesh.normal_update()
    uvs = mesh.loops.layers.uv.active
    along = list(zip(*(vertex.co for vertex in mesh.verts)))
    return {"min": [min(values) for values in along], "max": [max(values) for values in along],
            "volume": mesh.calc_volume(signed=True), "pictured": is_pictured(thing),
            "upward": [[round(loop.vert.co.x, 3), loop.vert.co.z, *loop[uvs].uv]
                       for face in mesh.faces if uvs and face.normal.y > 0.99
                       for loop in face.loops]}


reports = {}
for path in map(Path, sys.argv[sys.argv.index("--") + 1:]):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    IMPORTERS[path.suffix](filepath=str(path))
    bpy.context.view_layer.update()
    # These two declare no axes, and Blender takes them as written.
    turn = Matrix() if path.suffix in (".stl", ".ply") else TO_Y_UP
    reports[path.name] = {thing.name: describe(thing, turn)
                          for thing in bpy.data.objects if thing.type == "MESH"}
print("REPORT" + json.dumps(reports))
