#include "app/startup/GraphicsCheck.h"

#include "app/cli/Headless.h"

#include <QApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QTextStream>

namespace bw {
namespace {

/// For as long as it lives, turns Qt's abort into a message and an exit.
class FatalGuard {
public:
    explicit FatalGuard(const QString& advice) : m_previous(qInstallMessageHandler(report))
    {
        lastWords() = advice;
    }
    ~FatalGuard() { qInstallMessageHandler(m_previous); }
    Q_DISABLE_COPY_MOVE(FatalGuard)

private:
    static QString& lastWords()
    {
        static QString words;
        return words;
    }

    static void report(QtMsgType type, const QMessageLogContext& /*context*/, const QString& said)
    {
        if (type == QtFatalMsg) {
            complain(lastWords());
            std::_Exit(EXIT_FAILURE);
        }
        if (type != QtInfoMsg)
            QTextStream(stderr) << said << Qt::endl;
    }

    QtMessageHandler m_previous;
};

QString driverAdvice()
{
    return text("Update the graphics driver, or install Mesa and set LIBGL_ALWAYS_SOFTWARE=1.");
}

} // namespace

std::unique_ptr<QApplication> connectToDisplay(int& argc, char** argv)
{
    const FatalGuard guard(text("Cannot open a window: there is no display to connect to. Start it "
                                "from a desktop or set DISPLAY. \"blockwright run SCRIPT\" works "
                                "without one."));
    return std::make_unique<QApplication>(argc, argv);
}

Status checkOpenGl()
{
    const Error none = failure(
        "The viewport needs OpenGL 3.3, which this display does not offer. %1", driverAdvice());
    const FatalGuard guard(none.message);
    QOpenGLContext context;
    if (!context.create())
        return none;
    QOffscreenSurface surface;
    surface.create();
    if (!context.makeCurrent(&surface))
        return none;
    context.doneCurrent();
    const auto version = context.format().version();
    if (version < std::pair(3, 3))
        return failure("The viewport needs OpenGL 3.3, but this display offers %1.%2. %3",
                       version.first, version.second, driverAdvice());
    return {};
}

} // namespace bw
