#pragma once

#include <QObject>
#include <QStringList>
#include <QTest>

#include <memory>

namespace bw {

using SuiteMaker = std::unique_ptr<QObject> (*)();

bool addSuite(const char* name, SuiteMaker make) noexcept;

/// Runs the class that the first argument names, or all of them. Returns the exit status.
int runSuites(QStringList arguments);

} // namespace bw

/// Registers a Qt Test class, so that many classes share one program and one link.
#define BW_SUITE(Class)                                                                            \
    const bool registered##Class = bw::addSuite(                                                   \
        #Class, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); })
