#pragma once

#include "core/base/FileDigest.h"
#include "core/base/Result.h"
#include "core/base/Signal.h"
#include "core/commands/files/LongRunner.h"
#include "core/document/Scene.h"

#include <QHash>
#include <QStringList>

namespace bw {

class Document;

/// Keeps a document's prefabs and their files in step. It changes only the scene that it is given,
/// and after a failure not even that.
class PrefabFiles {
public:
    PrefabFiles(Document& document, LongRunner runLong);
    Q_DISABLE_COPY_MOVE(PrefabFiles)

    const LongRunner& longRunner() const { return m_runLong; }

    /// A copy of the prefab with that name, or of the scene or model at that path.
    Result<EntityId> place(Scene& scene, const QString& prefab, const Mat4& transform,
                           QStringList& warnings) const;

    /// From now on the prefab is kept in that file.
    Status save(Scene& scene, const QString& prefab, const QString& path);
    /// Those that have been edited, unless their files have changed too. Returns warnings.
    QStringList saveEdited(Scene& scene);

    /// Every copy becomes what the file holds.
    Status reload(Scene& scene, const QString& prefab) const;
    /// Those whose files have changed, unless they have been edited too. Returns warnings.
    QStringList reloadChanged(Scene& scene, QStringList passedOver = {}) const;

private:
    Document& m_document;
    LongRunner m_runLong;
    /// By path. An undo takes a record back, but not its file.
    QHash<QString, FileDigest> m_written;
    Connection m_onNewScene;
};

} // namespace bw
