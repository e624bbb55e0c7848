#include "tests/support/Suite.h"

#include <map>

namespace bw {
namespace {

std::map<QString, SuiteMaker>& suites()
{
    static std::map<QString, SuiteMaker> all;
    return all;
}

} // namespace

bool addSuite(const char* name, SuiteMaker make) noexcept
{
    return suites().emplace(name, make).second;
}

int runSuites(QStringList arguments)
{
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    if (!wanted.isEmpty() && !suites().contains(wanted)) {
        qCritical("There is no test class named %s.", qPrintable(wanted));
        return 1;
    }
    int failures = 0;
    for (const auto& [name, make] : suites())
        if (wanted.isEmpty() || name == wanted)
            failures += QTest::qExec(make().get(), arguments);
    return failures == 0 ? 0 : 1;
}

} // namespace bw
