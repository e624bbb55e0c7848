#pragma once

#include "core/transform/Extent.h"
#include "tests/viewport/EditorRig.h"

namespace bw {

/// An editor as a designer meets it, pointed at in world metres. It counts gestures: a click, a
/// drag, a key chord or a typed value. Moving the pointer and looking about are free.
class JobRig : public EditorRig {
public:
    /// The view stays the same for the whole job.
    explicit JobRig(const QString& view);

    int gestures() const { return m_gestures; }

    void tap(const QString& keys);
    void clickOn(const Vec3& point, const QString& more = {});
    void dragOver(const Vec3& from, const Vec3& to, const QString& more = {});
    /// Shift+B and a letter. The menu is the window's, so this runs what its entry runs.
    void chooseShape(const QString& shape);
    /// What a menu or a dialog of the window runs after that many gestures.
    void choose(int gestures, const QString& command, const QString& arguments);
    /// A drag for the footprint, and a click that takes the height offered.
    void drawShape(const Vec3& from, const Vec3& to);
    /// A point on the upward arrow of the gizmo at `pivot`.
    Vec3 upArrowAt(const Vec3& pivot);
    /// Holds W, and steers with the mouse to each place in turn. Returns where the feet end.
    Vec3 walkThrough(const std::vector<Vec3>& places);

    Box boundsOf(const QString& name)
    {
        return worldBounds(*editor().document().scene().find(name));
    }
    double volumeOf(const QString& name);
    /// Fails the test unless resources/samples has this scene. BW_WRITE_SAMPLES writes it there.
    void compareWithSample(const QString& name);

private:
    Vec3 feet();
    double heading();

    int m_gestures = 0;
};

} // namespace bw
