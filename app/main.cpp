#include "app/cli/CommandLine.h"
#include "app/cli/Headless.h"
#include "app/cli/VersionControl.h"
#include "app/startup/Launch.h"
#include "app/startup/NoDisplay.h"
#include "core/base/System.h"

#include <QCoreApplication>
#include <QTextStream>

int main(int argc, char** argv)
{
    using Job = bw::CommandLine::Job;
    const QStringList arguments = bw::startProcess(argc, argv);
    QCoreApplication::setApplicationName("blockwright");
    QCoreApplication::setApplicationVersion(BW_VERSION);

    const auto call = bw::CommandLine::parse(arguments);
    if (!call) {
        bw::complain(bw::text("%1 See blockwright --help.", call.error().message));
        return bw::UsageStatus;
    }

    switch (call->job) {
    case Job::Help:
        QTextStream(stdout) << bw::usage() << Qt::endl;
        return 0;
    case Job::Version:
        QTextStream(stdout) << "Blockwright " BW_VERSION << Qt::endl;
        return 0;
    case Job::Edit:
        return bw::runEditor(argc, argv, call->files.value(0));
    case Job::RunInWindow:
        return bw::runScriptInWindow(argc, argv, call->files[0]);
    case Job::Merge:
        return bw::mergeFiles(call->files[0], call->files[1], call->files[2], call->files[3]);
    case Job::Diff:
        return bw::diffFiles(call->files[0], call->files[1]);
    case Job::Run:
    case Job::Convert:
        break;
    }
    const auto application = bw::applicationWithoutDisplay(argv);
    return call->job == Job::Run ? bw::runScript(call->files[0])
                                 : bw::convertFile(call->files[0], call->files[1], call->options);
}
