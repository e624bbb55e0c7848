#pragma once

#include "core/base/Signal.h"
#include "viewport/input/KeymapFile.h"

namespace bw {

/// The keymap in use, kept in the user's settings folder.
class UserKeymap {
public:
    Signal<> changed;

    /// Reads the user's file, if there is one.
    UserKeymap();

    static QString path();
    const Keymap& keymap() const { return m_current.keymap; }
    /// The preset that it started from.
    const QString& preset() const { return m_current.base; }
    /// Why the user's file could not be read, or nothing. The default is then in use, and the
    /// file is never overwritten. Show this at the start.
    const QString& problem() const { return m_problem; }

    /// Takes effect in any case. Fails if it could not be saved for the next start.
    Status replace(BasedKeymap keymap);

private:
    BasedKeymap m_current;
    QString m_problem;
};

} // namespace bw
