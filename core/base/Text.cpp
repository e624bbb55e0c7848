#include "core/base/Text.h"

#include <QCoreApplication>

namespace bw::detail {

QString translated(const char* source)
{
    // Gettext's files, from which translations are made, have no context.
    return QCoreApplication::translate("", source);
}

} // namespace bw::detail
