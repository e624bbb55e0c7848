#pragma once

#include <QObject>

#include <memory>

namespace bw {

class MainWindow;
class ScriptReader;
class ScriptRunner;

/// Runs a script from the event loop, and quits at its end. It waits for each line on another
/// thread, so that the window answers the real mouse meanwhile.
class ScriptFeed : public QObject {
public:
    ScriptFeed(std::unique_ptr<ScriptReader> reader, ScriptRunner& runner, MainWindow& window);
    ~ScriptFeed() override;
    Q_DISABLE_COPY_MOVE(ScriptFeed)

private:
    class LineThread;

    void runLine();

    LineThread* m_thread;
    ScriptRunner& m_runner;
    MainWindow& m_window;
};

} // namespace bw
