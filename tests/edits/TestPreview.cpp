#include "tests/edits/EditRig.h"
#include "tests/support/Suite.h"

namespace bw {
namespace {

Status previewMove(EditRig& rig, double x)
{
    return rig.document.preview([&] {
        const Reply reply = rig.commands.run("transform.move", {{"by", xyz(x, 0, 0)}});
        return reply ? Status() : reply.error();
    });
}

} // namespace

class TestPreview : public QObject {
    Q_OBJECT
private slots:
    void aDragIsOneStepAndEachPreviewOneNotice()
    {
        EditRig rig;
        rig.add("box", "a", UnitBox);
        int notices = 0;
        const Connection counting = rig.document.changed.connect([&] { ++notices; });
        rig.document.beginPreview();
        QVERIFY(previewMove(rig, 1) && previewMove(rig, 2));
        QCOMPARE(notices, 2);
        QVERIFY(!previewMove(rig, 1e9));
        rig.document.keepPreview();

        QCOMPARE(rig.bounds("a").min.x, 2.0);
        QVERIFY(rig.document.undo());
        QVERIFY(rig.bounds("a") == UnitBox);
    }

    void cancellingRestoresTheStartAndWhatCouldBeRedone()
    {
        EditRig rig;
        rig.add("box", "a", UnitBox);
        rig.document.markSaved("a.blockout");
        rig.move({7, 0, 0});
        rig.document.undo();
        QVERIFY(previewMove(rig, 1));
        rig.document.cancelPreview();

        QVERIFY(!rig.document.modified());
        QVERIFY(rig.document.redo());
        QCOMPARE(rig.bounds("a").min.x, 7.0);
    }

    void amendingReplacesTheLastEdit()
    {
        EditRig rig;
        rig.add("box", "a", UnitBox);
        rig.move({7, 0, 0});
        const std::size_t steps = rig.document.history().size();
        QVERIFY(rig.document.beginAmend() && previewMove(rig, 3));
        rig.document.keepPreview();

        QCOMPARE(rig.bounds("a").min.x, 3.0);
        QCOMPARE(rig.document.history().size(), steps);
        rig.select({});
        QVERIFY(!rig.document.beginAmend());
    }
};

BW_SUITE(TestPreview);

} // namespace bw

#include "TestPreview.moc"
