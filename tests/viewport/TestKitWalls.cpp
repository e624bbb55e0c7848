#include "core/mesh/Measures.h"
#include "core/ops/MeshOps.h"
#include "core/ops/editing/IdMap.h"
#include "core/shapes/BoxMesh.h"
#include "tests/support/Suite.h"
#include "tests/viewport/EditorRig.h"

namespace bw {

class TestKitWalls : public QObject {
    Q_OBJECT

private slots:
    /// Stones, a groove and a plinth are no side walls, floors or walls of their own.
    void aClickOnAStoneCutsAWholeDoorInTheWallBehindIt()
    {
        MeshData data;
        for (const Box& part :
             {Box{{-2, -1.2, -0.5}, {2, 1.5, 0}}, Box{{-2, -1.5, -0.7}, {2, -1.25, 0.2}},
              Box{{-0.2, -0.8, -0.1}, {0.2, -0.6, 0.1}}, Box{{0.3, -0.8, -0.6}, {0.7, -0.6, 0.1}}})
            appendMesh(data, boxMesh(part), Mat4(1));
        const Mesh parts(std::move(data));
        std::vector<FaceId> faces = idsUpTo(parts.faceCount());
        std::erase_if(faces, [&](FaceId face) { return faceCentre(parts, face).y == -1.5; });

        EditorRig rig;
        Document& document = rig.editor().document();
        Scene scene = document.scene();
        scene.add({.name = "wall", .mesh = extractFaces(parts, faces)});
        document.commit("Import", scene, {});
        rig.ortho();
        rig.run("snap.set", "'grid': 0");
        rig.run("tool.set", "'tool': 'opening'");
        rig.click(rig.pixelOf({0, -0.7, 0}));

        const Entity* door = document.scene().find("door");
        QVERIFY(door != nullptr);
        const Box hole = boundsOf(door->mesh, door->transform);
        QCOMPARE(hole.min.y, -1.5);
        QVERIFY(hole.size().x >= 1 && hole.size().y >= 2 && hole.min.z < -0.7 && hole.max.z > 0.2);
    }

    void aClickLeavesAFrameOfAPieceSmallerThanTheOpening()
    {
        for (const QString kind : {"door", "window"}) {
            EditorRig rig;
            rig.run("shape.add",
                    "'shape': 'box', 'name': 'piece', 'min': [0, 0, 0], 'max': [1, 1, 0.2]");
            rig.ortho();
            rig.run("tool.set", text("'tool': 'opening', 'options': {'kind': '%1'}", kind));
            rig.click(rig.pixelOf({0.5, 0.5, 0.2}));
            QCOMPARE(volumeOf(rig.editor().document().scene().find("piece")->mesh),
                     0.2 * (1 - 0.5 * (kind == "door" ? 0.75 : 0.5)));
        }
    }
};

BW_SUITE(TestKitWalls);

} // namespace bw

#include "TestKitWalls.moc"
