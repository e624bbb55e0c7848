# Runs inside Godot 3: loads the imported level, and casts rays at its collision.
extends SceneTree

var frames = 0


func _initialize():
	root.add_child(load("res://godot.glb").instance())


func count(node, type):
	var total = 1 if node.is_class(type) else 0
	for child in node.get_children():
		total += count(child, type)
	return total


func hit(from, to):
	return root.world.direct_space_state.intersect_ray(from, to).get("position")


func _iteration(_delta):
	frames += 1
	if frames < 3:
		return false
	print("REPORT", to_json({
		"bodies": count(root, "StaticBody"),
		"meshes": count(root, "MeshInstance"),
		"lights": count(root, "OmniLight"),
		"floor": [hit(Vector3(9, -0.1, 0), Vector3(0, -0.1, 0)).x, hit(Vector3(0, 1, 3), Vector3(0, -1, 3)).y],
		"pillar": hit(Vector3(-4.5, 5, 2.5), Vector3(-4.5, 1, 2.5)).y,
		"doorway": hit(Vector3(0, 1, 2), Vector3(0, 1, -2)),
		"lintel": hit(Vector3(0, 2.95, 2), Vector3(0, 2.95, -2)),
		"decoration": hit(Vector3(-4, 0.5, -2), Vector3(-4, 0.5, -6)),
	}))
	quit()
	return true
