#include "app/settings/WindowSettings.h"

#include "core/base/SafeFile.h"
#include "core/base/TextFile.h"
#include "core/base/UserFolders.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace bw {
namespace {

constexpr qint64 MaxSettingsBytes = 1 << 20;

QString checksumOf(const QByteArray& bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Md5).toHex();
}

/// Qt trusts the state that it is given to restore, so each piece carries a checksum.
QJsonObject sealed(const QByteArray& bytes)
{
    return {{"data", QString(bytes.toBase64())}, {"md5", checksumOf(bytes)}};
}

QByteArray unsealed(const QJsonValue& value)
{
    const QByteArray bytes = QByteArray::fromBase64(value["data"].toString().toLatin1());
    return value["md5"] == checksumOf(bytes) ? bytes : QByteArray();
}

QJsonObject storedSettings()
{
    const auto bytes = readTextFile(windowSettingsPath(), MaxSettingsBytes);
    return bytes ? QJsonDocument::fromJson(*bytes).object() : QJsonObject();
}

WindowSettings settingsFrom(const QJsonObject& json)
{
    WindowSettings settings;
    if (json["version"] != WindowSettings::Version)
        return settings;
    settings.geometry = unsealed(json["geometry"]);
    settings.docks = unsealed(json["docks"]);
    settings.preferences = json["preferences"].toObject();
    if (const int panes = json["panes"].toInt(); panes == 2 || panes == 4)
        settings.panes = panes;
    for (const auto& entry : json["recent"].toArray())
        if (const QString path = entry.toString(); !path.isEmpty())
            settings.recentFiles.append(path);
    settings.recentFiles = settings.recentFiles.mid(0, WindowSettings::MaxRecentFiles);
    return settings;
}

QJsonObject settingsToJson(const WindowSettings& settings)
{
    return {{"version", WindowSettings::Version},
            {"geometry", sealed(settings.geometry)},
            {"docks", sealed(settings.docks)},
            {"panes", settings.panes},
            {"preferences", settings.preferences},
            {"recent", QJsonArray::fromStringList(settings.recentFiles)}};
}

} // namespace

void WindowSettings::addRecentFile(const QString& path)
{
    recentFiles.removeAll(path);
    recentFiles.prepend(path);
    recentFiles = recentFiles.mid(0, MaxRecentFiles);
}

QString windowSettingsPath()
{
    return pathOf(UserFolder::Config) + "/window.json";
}

WindowSettings loadWindowSettings()
{
    return settingsFrom(storedSettings());
}

void changeWindowSettings(const std::function<void(WindowSettings&)>& change)
{
    const QJsonObject stored = storedSettings();
    if (stored["version"].toInt() > WindowSettings::Version)
        return;
    WindowSettings settings = settingsFrom(stored);
    change(settings);

    QDir().mkpath(QFileInfo(windowSettingsPath()).path());
    const QByteArray bytes = QJsonDocument(settingsToJson(settings)).toJson();
    if (const Status written = writeAtomically(windowSettingsPath(), bytes); !written)
        qWarning("%s", qPrintable(written.error().message));
}

} // namespace bw
