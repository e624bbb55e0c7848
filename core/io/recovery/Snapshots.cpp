#include "core/io/recovery/Snapshots.h"

#include "core/base/SafeFile.h"
#include "core/io/native/NativeFormat.h"
#include "core/io/recovery/Journal.h"

#include <QDir>

namespace bw {
namespace {

QString folderTemplate()
{
    QDir().mkpath(recoveryRoot());
    return recoveryRoot() + "/work-XXXXXX";
}

/// Whether all that `before` lists still has its place and its name.
template <class Named>
bool keepsNames(const SharedArray<Named>& before, const SharedArray<Named>& now)
{
    bool kept = before.size() <= now.size();
    before.forEachDifference(now,
                             [&](Index at) { kept = kept && before[at].name == now[at].name; });
    return kept;
}

Status appendTo(const QString& path, const QByteArray& bytes)
{
    QFile file(path);
    if (!file.open(QIODevice::Append | QIODevice::ExistingOnly) ||
        file.write(bytes) != bytes.size() || !file.flush())
        return failure("%1 could not be written: %2.", path, causeOfFailure(file));
    syncToDisk(file);
    return {};
}

} // namespace

Snapshots::Snapshots() : m_folder(folderTemplate()), m_lock(m_folder.path()) {}

Snapshots::~Snapshots()
{
    // Windows removes no file that is open.
    m_pack.reset();
    // While the lock still holds, so that no other editor offers half a folder.
    m_folder.remove();
}

Status Snapshots::write(const Scene& scene, const QString& path)
{
    if (!usable())
        return failure("No folder can be made and locked in %1.", recoveryRoot());
    if (!m_pack || m_pack->wasteful()) {
        m_pack = std::make_unique<MeshPack>(m_folder.path(), ++m_generation);
        m_written.reset();
    }
    if (Status written = writeScene(scene, *m_pack); !written) {
        const QString failed = m_pack->path();
        m_pack.reset();
        if (failed != m_packInUse)
            QFile::remove(failed);
        return written;
    }
    Status named =
        path == m_origin ? Status() : writeAtomically(m_folder.path() + OriginFile, path.toUtf8());
    m_origin = named ? path : m_origin;

    // Last, since a kill needs no sync and should not have to wait for one.
    m_pack->syncToDisk();
    if (const QString old = std::exchange(m_packInUse, m_pack->path());
        !old.isEmpty() && old != m_packInUse)
        QFile::remove(old);
    return named;
}

bool Snapshots::canAmend(const Scene& scene) const
{
    constexpr qint64 Allowance = qint64{16} << 20;
    return m_written && m_journalSize + m_pack->size() < 2 * m_firstSize + Allowance &&
           keepsNames(m_written->layers(), scene.layers()) &&
           keepsNames(m_written->materials(), scene.materials());
}

Status Snapshots::writeScene(const Scene& scene, MeshPack& pack)
{
    constexpr Index FewestToPack = 32;
    const auto store = [&](const Mesh& mesh) {
        return mesh.vertexCount() < FewestToPack ? std::nullopt : std::optional(pack.store(mesh));
    };
    const NativePlace place{.storeMesh = store};
    const bool whole = !canAmend(scene);
    const Scene before = whole ? Scene() : m_written.value_or(Scene());
    Sections sections;
    if (QByteArray head = nativeHead(scene, place); whole || head != nativeHead(before, place))
        sections.insert(HeadSection, head);
    sections.insert(TailSection, nativeTail(scene));
    for (const EntityId id : entitiesToRewrite(scene, before)) {
        const Entity* entity = scene.find(id);
        sections.insert(indexOf(id),
                        entity != nullptr ? nativeEntity(scene, *entity, place) : QByteArray());
    }
    if (Status packed = pack.endSnapshot(whole); !packed)
        return packed;

    const QByteArray entry = journalEntry(sections);
    const QString path = m_folder.path() + SnapshotFile;
    if (Status written =
            whole ? writeAtomically(path, JournalStart + entry) : appendTo(path, entry);
        !written)
        return written;
    m_written = scene;
    m_journalSize = entry.size() + (whole ? 0 : m_journalSize);
    m_firstSize = whole ? m_journalSize + pack.size() : m_firstSize;
    return {};
}

} // namespace bw
