#include "app/look/Translations.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QStandardPaths>
#include <QTranslator>

namespace bw {
namespace {

bool installCatalogue(const QLocale& locale, const QString& name, const QString& folder,
                      QObject& owner)
{
    auto* translator = new QTranslator(&owner);
    return translator->load(locale, name, "_", folder) &&
           QCoreApplication::installTranslator(translator);
}

} // namespace

void installTranslations(const QLocale& locale, QObject& owner)
{
    QStringList shares = QStandardPaths::standardLocations(QStandardPaths::GenericDataLocation);
    shares.append(QCoreApplication::applicationDirPath() + "/../share");
    const bool found = std::ranges::any_of(shares, [&](const QString& share) {
        return installCatalogue(locale, "blockwright", share + "/blockwright/translations", owner);
    });
    // Qt's own dialogs follow only then, or the window would speak two languages.
    if (found)
        installCatalogue(locale, "qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath),
                         owner);
}

} // namespace bw
