#include "core/document/ReferenceImage.h"
#include "tests/render/RenderRig.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

namespace bw {

class TestReferencePictures : public QObject {
    Q_OBJECT
private slots:
    void aPictureLiesTheRightWayUpAndBehindWhatStandsOnIt()
    {
        const QTemporaryDir folder;
        QImage picture(64, 64, QImage::Format_RGB32);
        picture.fill(Qt::blue);
        for (int pixel = 0; pixel < 32 * 32; ++pixel)
            picture.setPixelColor(pixel % 32, pixel / 32, Qt::red);
        QVERIFY(picture.save(folder.filePath("plan.png")));

        RenderRig rig;
        MeshData sheet;
        for (const Vec2& corner : {Vec2(-1, -1), {1, -1}, {1, 1}, {-1, 1}})
            sheet.addVertex({corner, 0});
        sheet.addFace({0, 1, 2, 3});
        rig.scene.add({.name = "plan",
                       .mesh = Mesh(sheet),
                       .outline = true,
                       .recipe = std::make_shared<const Recipe>(
                           Recipe{ReferenceImage{folder.filePath("plan.png"), 1}, Mesh(sheet)})});
        rig.addBox({0.2, -0.8, 0}, {0.8, -0.2, 0.1});
        rig.look({0, 0, 4});
        rig.draw();
        QCOMPARE(rig.colourAt({-0.5, 0.5, 0}), Vec3(255, 0, 0));
        QCOMPARE(rig.colourAt({0.5, 0.5, 0}), Vec3(0, 0, 255));
        QCOMPARE(rig.colourAt({-0.5, -0.5, 0}), Vec3(0, 0, 255));
        QVERIFY(rig.colourAt({0.5, -0.5, 0.1}).r > 60);
        QVERIFY(rig.colourAt({1.3, 0, 0}).b < 128);
    }
};

BW_SUITE(TestReferencePictures);

} // namespace bw

#include "TestReferencePictures.moc"
