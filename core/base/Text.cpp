#include "core/base/Text.h"

#include <QCoreApplication>

namespace bw::detail {

QString translated(const char* source)
{
    return QCoreApplication::translate("bw", source);
}

} // namespace bw::detail
