// Usage: blockwright-bench [SECTION...]. With no section it runs them all.

#include "tests/bench/Report.h"
#include "tests/bench/Sections.h"

#include <QCoreApplication>

#include <cstdio>

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const std::vector<std::pair<QString, void (*)()>> sections{
        {"hover", bw::benchHover},       {"growth", bw::benchGrowth},
        {"export", bw::benchExport},     {"files", bw::benchFiles},
        {"marquee", bw::benchMarquee},   {"modelling", bw::benchModelling},
        {"drag", bw::benchDrag},         {"terrain", bw::benchTerrain},
        {"level", bw::benchLevel},       {"spaces", bw::benchSpaces},
        {"prefabs", bw::benchPrefabs},   {"check", bw::benchCheck},
        {"rays", bw::benchRays},         {"walk", bw::benchWalk},
        {"booleans", bw::benchBooleans}, {"hover-frame", bw::benchHoverFrame},
        {"snap", bw::benchSnap},         {"region-frame", bw::benchRegionFrame},
        {"open", bw::benchOpen},         {"window", bw::benchWindow}};
    QStringList names;
    for (const auto& section : sections)
        names.append(section.first);
    const QStringList wanted = argc > 1 ? QCoreApplication::arguments().mid(1) : names;
    for (const QString& name : wanted) {
        if (!names.contains(name)) {
            qCritical("There is no section named %s. Choose from: %s.", qPrintable(name),
                      qPrintable(names.join(", ")));
            return 2;
        }
    }
    for (const auto& [name, run] : sections)
        if (wanted.contains(name))
            run();
    std::printf("\nTargets missed: %d\n", bw::missedTargets());
    return 0;
}
