// Usage: PROGRAM [TestClass [Qt Test arguments]]. With no class it runs them all.

#include "core/base/System.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

#ifdef BW_WINDOWED_TESTS
#include <QApplication>
using Application = QApplication;
#else
#include <QCoreApplication>
using Application = QCoreApplication;
#endif

int main(int argc, char** argv)
{
    std::ignore = bw::startProcess(argc, argv);
    // Tests must neither read nor change the settings of whoever runs them.
    const QTemporaryDir home;
    for (const char* variable :
         {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"})
        qputenv(variable, home.filePath(variable).toLocal8Bit());

    // On Windows, results would go to a debugger unless there is a console.
    qputenv("QT_FORCE_STDERR_LOGGING", "1");

    const Application application(argc, argv);
    return bw::runSuites(Application::arguments());
}
