#include "core/io/recovery/Snapshots.h"

#include "core/base/SafeFile.h"
#include "core/io/native/NativeFormat.h"

#include <QDir>

namespace bw {
namespace {

QString folderTemplate()
{
    QDir().mkpath(recoveryRoot());
    return recoveryRoot() + "/work-XXXXXX";
}

} // namespace

Snapshots::Snapshots() : m_folder(folderTemplate()), m_lock(m_folder.path()) {}

Snapshots::~Snapshots()
{
    // While the lock still holds, so that no other editor offers half a folder.
    m_folder.remove();
}

Status Snapshots::write(const Scene& scene, const QString& path)
{
    if (!usable())
        return failure("No folder can be made and locked in %1.", recoveryRoot());
    if (!m_pack || m_pack->wasteful())
        m_pack = std::make_unique<MeshPack>(m_folder.path(), ++m_generation);
    if (Status written = writeScene(scene, *m_pack); !written) {
        if (m_pack->path() != m_packInUse)
            QFile::remove(m_pack->path());
        m_pack.reset();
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

Status Snapshots::writeScene(const Scene& scene, MeshPack& pack)
{
    constexpr Index FewestToPack = 32;
    const auto store = [&](const Mesh& mesh) {
        return mesh.vertexCount() < FewestToPack ? std::nullopt : std::optional(pack.store(mesh));
    };
    const QByteArray bytes = nativeText(scene, {.storeMesh = store});
    if (Status packed = pack.endSnapshot(); !packed)
        return packed;
    return writeAtomically(m_folder.path() + SnapshotFile, bytes);
}

} // namespace bw
