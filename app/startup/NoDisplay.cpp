#include "app/startup/NoDisplay.h"

#include "app/cli/Headless.h"

#include <QGuiApplication>

namespace bw {

std::unique_ptr<QCoreApplication> applicationWithoutDisplay(char** argv)
{
    // Qt would take a script named like one of its own options for that.
    static int nameOnly = 1;
    // Windows needs no display, and its offscreen platform finds no fonts.
#ifndef Q_OS_WIN
    qputenv("QT_QPA_PLATFORM", "offscreen");
#endif
    qunsetenv("QT_QPA_PLATFORMTHEME");
    // It also warns of each part of a desktop session that a build server lacks.
    const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& words) {
            if (type == QtFatalMsg)
                complain(words);
        });
    auto application = std::make_unique<QGuiApplication>(nameOnly, argv);
    qInstallMessageHandler(usual);
    return application;
}

} // namespace bw
