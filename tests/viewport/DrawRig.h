#pragma once

#include "core/shapes/ShapeRecipe.h"
#include "core/transform/Extent.h"
#include "tests/viewport/EditorRig.h"
#include "viewport/editor/Presentation.h"

namespace bw {

/// An editor that looks down at the ground from one side, and is pointed at in world metres.
struct DrawRig : EditorRig {
    DrawRig() { run("view.set", "'eye': [9, 12, 14], 'target': [2, 0, 2], 'fov': 50"); }

    void draw(const QString& shape)
    {
        run("tool.set", "'tool': 'draw', 'options': {'shape': '" + shape + "'}");
    }

    void dragOver(const Vec3& from, const Vec3& to, const QString& more = {})
    {
        drag({pixelOf(from), pixelOf(to)}, more);
    }

    void clickOn(const Vec3& point)
    {
        move(pixelOf(point));
        click(pixelOf(point));
    }

    /// Keys with spaces between them.
    void keys(const QString& all)
    {
        for (const QString& one : all.split(' '))
            key(one);
    }

    const Scene& scene() { return editor().document().scene(); }
    const Entity& newest() { return *scene().entities().back(); }
    Box bounds() { return scene().entityCount() > 0 ? worldBounds(newest()) : Box(); }
    std::size_t steps() { return editor().document().history().position(); }

    QStringList labels()
    {
        QStringList words;
        const Frame frame = frameOf(editor());
        for (const Overlay::Label& label : frame.panes[0].overlay.labels())
            words.append(label.text);
        return words;
    }
};

} // namespace bw
