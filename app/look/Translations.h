#pragma once

class QLocale;
class QObject;

namespace bw {

/// Has `text()` speak the locale's language for as long as `owner` lives, if there is a file for
/// it.
void installTranslations(const QLocale& locale, QObject& owner);

} // namespace bw
