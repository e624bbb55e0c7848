#include "viewport/input/UserKeymap.h"

#include "core/base/UserFolders.h"

#include <QFileInfo>

namespace bw {
namespace {

/// Empty if the user has none.
std::optional<Result<BasedKeymap>> readUsersFile()
{
    const QString path = UserKeymap::path();
    return QFileInfo::exists(path) ? std::optional(readKeymap(path)) : std::nullopt;
}

} // namespace

UserKeymap::UserKeymap()
{
    const auto own = readUsersFile();
    if (own && !*own)
        m_problem = text("%1 The default keys are in use until that keymap is mended or removed.",
                         own->error().message);
    const auto chosen = own && *own ? *own : presetKeymap(keymapPresets().front().name);
    if (!chosen)
        qFatal("The default keymap is broken: %s", qPrintable(chosen.error().message));
    m_current = *chosen;
}

QString UserKeymap::path()
{
    return pathOf(UserFolder::Config) + "/keymap.json";
}

Status UserKeymap::replace(BasedKeymap keymap)
{
    m_current = std::move(keymap);
    changed.notify();
    // Read again, since the file may have been broken, or mended, after the start.
    const auto own = readUsersFile();
    if (own && (!*own || !m_problem.isEmpty()))
        return failure("The change lasts until you quit: %1 could not be read, and stays as it is. "
                       "Mend or remove it, then start again.",
                       path());
    m_problem.clear();
    return writeKeymap(path(), m_current);
}

} // namespace bw
