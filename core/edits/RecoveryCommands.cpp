#include "core/edits/RecoveryCommands.h"

#include "core/command/CommandRegistry.h"
#include "core/io/recovery/LeftWork.h"
#include "core/io/recovery/Recovery.h"

namespace bw {
namespace {

QJsonObject describe(const LeftWork& work)
{
    return {
        {"id", work.id}, {"path", work.path}, {"time", work.time.toUTC().toString(Qt::ISODate)}};
}

Reply recoverWork(Recovery& recovery, const Arguments& given)
{
    for (const LeftWork& work : findLeftWork())
        if (!given.has("id") || work.id == given.text("id")) {
            const Status recovered = recovery.recover(work);
            return recovered ? Reply(describe(work)) : recovered.error();
        }
    if (given.has("id"))
        return failure("There is no work \"%1\" to recover. file.recoverable lists what there is.",
                       given.text("id"));
    return failure("There is nothing to recover: no editor has died with unsaved work.");
}

Reply listLeftWork(const Arguments& /*given*/)
{
    QJsonArray list;
    for (const LeftWork& work : findLeftWork())
        list.append(describe(work));
    return QJsonObject{{"work", list}};
}

} // namespace

void addRecoveryCommands(CommandRegistry& registry, Recovery& recovery)
{
    registry.add({.name = "file.recover",
                  .title = text("Recover Unsaved Work"),
                  .arguments = {arg::text("id").optional()},
                  .run = std::bind_front(recoverWork, std::ref(recovery))});
    registry.addQuery(
        {.name = "file.recoverable", .title = text("List Recoverable Work"), .run = listLeftWork});
}

} // namespace bw
