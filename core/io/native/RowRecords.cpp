#include "core/io/native/RowRecords.h"

#include "core/document/Scene.h"
#include "core/io/native/RecordReader.h"
#include "core/io/native/RecordWriter.h"

namespace bw {

void writeRowRecord(RecordWriter& out, const Scene& scene, const Entity& entity)
{
    const Entity* shape = scene.find(entity.along);
    if (shape == nullptr)
        return;
    if (entity.spread.spacing > 0)
        out.line("  along", entity.station, "spacing", entity.spread.spacing);
    else
        out.line("  along", entity.station, "count", entity.spread.count);
    if (entity.spread.turn)
        out.add("turn");
    // Last, since a merge takes a name that has more after it for a part of the record's key.
    out.add(shape->name);
}

QString readRowRecord(RecordReader& in, Entity& entity)
{
    entity.station = in.count();
    if (in.takes("spacing")) {
        entity.spread.spacing = in.numberWithin(1e-9, MaxCoordinate);
    } else {
        in.expect("count");
        entity.spread.count = in.count();
        if (entity.spread.count < 2 || entity.spread.count > RowSpread::MaxCount)
            in.fail(failure("A row has from 2 to %1 copies.", RowSpread::MaxCount));
    }
    entity.spread.turn = in.takes("turn");
    return in.name();
}

} // namespace bw
