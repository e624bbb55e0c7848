#include "core/io/model/ModelNames.h"

#include <QHash>
#include <QSet>

#include <algorithm>

namespace bw {
namespace {

QString oneLineName(const QString& given)
{
    constexpr qsizetype Longest = 200;
    QString name = given.left(Longest);
    if (!name.isEmpty() && name.back().isHighSurrogate())
        name.chop(1);
    std::ranges::replace_if(
        name, [](QChar c) { return c.category() == QChar::Other_Control; }, QChar(' '));
    return name.trimmed();
}

} // namespace

QStringList distinctNames(QStringList names, const QString& fallback)
{
    for (QString& name : names)
        for (const QString& choice : {QString(name), fallback, QStringLiteral("model")})
            if (name = oneLineName(choice); !name.isEmpty())
                break;

    QSet<QString> taken(names.cbegin(), names.cend());
    QHash<QString, int> nextNumbers;
    for (QString& name : names) {
        const QString stem = name + '.';
        int& number = nextNumbers[stem];
        if (number == 0)
            number = 1;
        else
            while (taken.contains(name))
                name = stem + QString::number(number++).rightJustified(3, '0');
        taken.insert(name);
    }
    return names;
}

void nameNodes(std::vector<ModelNode>& nodes, const QString& fallback)
{
    std::vector<ModelNode*> byClaim;
    QStringList names;
    for (const bool withMesh : {true, false})
        for (ModelNode& node : nodes)
            if ((node.mesh != NoIndex) == withMesh) {
                byClaim.push_back(&node);
                names << node.name;
            }
    names = distinctNames(std::move(names), fallback);
    for (qsizetype at = 0; at < names.size(); ++at)
        byClaim[at]->name = names[at];
}

} // namespace bw
