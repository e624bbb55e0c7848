#include "core/io/recovery/RecoveryRecord.h"

#include "core/base/TextFile.h"
#include "core/base/UserFolders.h"
#include "core/io/native/NativeFormat.h"
#include "core/io/recovery/Journal.h"
#include "core/io/recovery/MeshPack.h"

#include <QDir>

namespace bw {

QString recoveryRoot()
{
    return pathOf(UserFolder::State) + "/recovery";
}

QString folderOf(const RecoveryRecord& work)
{
    return recoveryRoot() + '/' + work.id;
}

std::vector<RecoveryRecord> findRecoveryRecords()
{
    constexpr int DaysToKeepDamaged = 30;
    std::vector<RecoveryRecord> found;
    for (const QFileInfo& entry :
         QDir(recoveryRoot()).entryInfoList({"work-*"}, QDir::Dirs | QDir::NoSymLinks)) {
        RecoveryRecord work{entry.fileName()};
        const QFileInfo snapshot(folderOf(work) + SnapshotFile);
        if (!snapshot.exists()) {
            if (entry.lastModified().daysTo(QDateTime::currentDateTime()) > DaysToKeepDamaged)
                discardRecoveryRecord(work);
        } else if (FolderLock(folderOf(work)).held()) {
            const auto origin = readFile(folderOf(work) + OriginFile);
            work.path = origin ? QString::fromUtf8(*origin) : QString();
            work.time = snapshot.lastModified();
            found.push_back(std::move(work));
        }
    }
    std::ranges::stable_sort(found, std::greater{}, &RecoveryRecord::time);
    return found;
}

Result<Scene> loadRecoveryRecord(const RecoveryRecord& work)
{
    const QString folder = folderOf(work);
    const NativePlace place{.name = folder + SnapshotFile,
                            .fetchMesh = [&](qint64 key) { return fetchPacked(folder, key); }};
    const auto bytes = readFile(place.name);
    Progress progress;
    auto scene = bytes ? sceneFromNative(replayedJournal(*bytes), place, progress) : bytes.error();
    if (scene)
        return scene;
    QFile::rename(place.name, folder + "/damaged");
    return failure("The work could not be recovered, and was set aside as %1. %2",
                   folder + "/damaged", scene.error().message);
}

void discardRecoveryRecord(const RecoveryRecord& work)
{
    if (const FolderLock lock(folderOf(work)); lock.held() && !work.id.isEmpty())
        QDir(folderOf(work)).removeRecursively();
}

} // namespace bw
