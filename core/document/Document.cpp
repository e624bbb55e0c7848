#include "core/document/Document.h"

#include "core/base/Text.h"
#include "core/document/SceneIndex.h"

namespace bw {

const SceneIndex& Document::index() const
{
    if (!m_index || m_index->scene().stamp() != scene().stamp())
        m_index = std::make_shared<const SceneIndex>(scene(), m_index.get());
    return *m_index;
}

void Document::reset(Scene scene, std::shared_ptr<const SceneIndex> index)
{
    m_savedStamp = scene.stamp();
    m_history = History({std::move(scene), Selection(kindFor(m_mode))});
    m_index = std::move(index);
    settle();
}

void Document::commit(const QString& label, Scene scene, const Selection& selection)
{
    if (scene.stamp() == this->scene().stamp()) {
        select(selection);
        return;
    }
    Selection kept = selection.limitedTo(scene);
    m_history.push({std::move(scene), std::move(kept), label, true});
    settle();
}

void Document::select(const Selection& selection)
{
    pushSelection(selection);
    settle();
}

void Document::setMode(SelectMode mode, const Selection& selection)
{
    m_mode = mode;
    select(selection);
}

bool Document::undo()
{
    if (!canUndo())
        return false;
    m_history.moveTo(m_history.position() - 1);
    settle();
    return true;
}

bool Document::redo()
{
    if (!canRedo())
        return false;
    m_history.moveTo(m_history.position() + 1);
    settle();
    return true;
}

void Document::pushSelection(const Selection& selection)
{
    Selection kept = selection.limitedTo(scene());
    if (kept != this->selection())
        m_history.push({scene(), std::move(kept), text("Select"), false});
}

void Document::settle()
{
    if (!selection().empty() && !modeTakes(m_mode, selection().kind()))
        m_mode = modeFor(selection().kind());
    changed.notify();
}

} // namespace bw
