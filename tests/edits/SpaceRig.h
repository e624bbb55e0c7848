#pragma once

#include "core/commands/registry/Json.h"
#include "core/csg/Csg.h"
#include "core/mesh/Measures.h"
#include "tests/edits/EditRig.h"
#include "tests/edits/SolidProbe.h"

namespace bw {

struct SpaceRig : EditRig {
    void room(const QString& name, const Box& box, QJsonObject more = {})
    {
        more.insert("name", name);
        more.insert("min", toJson(box.min));
        more.insert("max", toJson(box.max));
        run("space.add", more);
    }

    void corridor(const QString& name, const std::vector<Vec3>& path, QJsonObject more = {})
    {
        QJsonArray points;
        for (const Vec3& point : path)
            points.append(toJson(point));
        more.insert("name", name);
        more.insert("path", points);
        more.insert("width", 2);
        more.insert("height", 3);
        run("space.add", more);
    }

    bool solidAt(const Vec3& point) const { return isInside(entity("shell"), point); }

    bool sound() const
    {
        return isClosed(entity("shell").mesh) && !Solid(entity("shell").mesh).findDefect();
    }
};

[[nodiscard]] inline bool nearly(double one, double other)
{
    return std::abs(one - other) < 1e-6;
}

} // namespace bw
