#include "core/math/Rounding.h"
#include "tests/render/RenderRig.h"
#include "tests/support/Suite.h"

namespace bw {

class TestSlopeTint : public QObject {
    Q_OBJECT
private slots:
    void onlySlopesThatAreTooSteepAreTinted()
    {
        for (const double slope : {0, 43, 47, 80, 90}) {
            RenderRig rig;
            rig.add(quadGrid(2), Mat4(rotationAbout({1, 0, 0}, slope - 90)));
            rig.look({1, 3, 4});
            rig.draw();
            const Vec3 inside = rotationAbout({1, 0, 0}, slope - 90) * Vec3(0.5, 0.5, 0);
            const Vec3 plain = rig.colourAt(inside);
            rig.frame.display.slopes = true;
            rig.draw();
            QCOMPARE(rig.colourAt(inside).g<0.8 * plain.g, slope> 45 && slope < 90);
        }
    }
};

BW_SUITE(TestSlopeTint);

} // namespace bw

#include "TestSlopeTint.moc"
