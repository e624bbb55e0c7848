#include "core/base/UserFolders.h"

#include <QDir>
#include <QStandardPaths>

#include <array>

namespace bw {
namespace {

QString usualPathOf(UserFolder folder)
{
#ifndef Q_OS_WIN
    // Qt knows this place only from 6.7 on.
    if (folder == UserFolder::State)
        return QDir::homePath() + "/.local/state";
#endif
    return QStandardPaths::writableLocation(folder == UserFolder::Config
                                                ? QStandardPaths::GenericConfigLocation
                                                : QStandardPaths::GenericDataLocation);
}

} // namespace

QString pathOf(UserFolder folder)
{
    constexpr std::array Variables{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"};
    const QString given = qEnvironmentVariable(Variables.at(static_cast<std::size_t>(folder)));
    // The XDG rules say to ignore a relative path.
    return (QDir::isAbsolutePath(given) ? QDir::cleanPath(given) : usualPathOf(folder)) +
           "/blockwright";
}

} // namespace bw
