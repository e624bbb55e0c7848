#pragma once

#include "core/base/Signal.h"

#include <QJsonObject>

class QWidget;

namespace bw {

class Document;
class Editor;
class NoticeBar;

/// "hall.blockout", or "Untitled".
[[nodiscard]] QString documentName(const Document& document);

/// Asks for the file that a command needs, and whether to save changes first.
/// No call waits for an answer.
class FileRequests {
public:
    using Then = std::function<void()>;

    FileRequests(QWidget& window, Editor& editor, NoticeBar& notice, bool keepRecentFiles);

    /// True if the command takes or replaces a file. It is then run from here, after any questions.
    bool intercept(const QString& command, const QJsonObject& arguments);
    /// Calls `then` once there are no changes that the user wants to keep.
    void afterAskingToSave(const Then& then);
    /// Calls `then`, if any, after a save that succeeded.
    void saveAs(const Then& then);
    /// True if another program has changed the scene's file, and the user is now asked what to do.
    /// `then` is called if they overwrite it.
    bool askIfChangedOnDisk(const Then& then = {});
    /// Offers to reload the prefabs that are kept in any of these files, if those have changed.
    void askIfPrefabsChanged(const QStringList& paths);

private:
    void askHowToExport();
    void askForPlanHeight();
    void addPicture(QJsonObject arguments);
    void showChanges();
    void save(const Then& then);
    void runWithPath(const QString& command, const QJsonObject& arguments, const Then& then = {});
    bool run(const QString& command, const QJsonObject& arguments);
    QString suggestedPath(const QString& suffix) const;

    QWidget& m_window;
    Editor& m_editor;
    NoticeBar& m_notice;
    bool m_keepRecentFiles;
};

} // namespace bw
