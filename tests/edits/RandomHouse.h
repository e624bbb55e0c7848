#pragma once

#include "tests/edits/EditRig.h"

#include <random>

namespace bw {

/// A house that is built by commands, and whose volume, holes and copies are also worked out by
/// hand. Its own space has one corner at the origin, and walls, floor and roof are 0.25 thick.
class RandomHouse {
public:
    /// An open one is a plain mesh with no underside, as the pieces of a kit are.
    enum class Base : std::uint8_t { Solid, Open };

    /// One of the sources that can be a house, flipped, turned and far out at random.
    explicit RandomHouse(unsigned seed, Base base = Base::Solid);

    EditRig& rig() { return m_rig; }
    int upTo(int most) { return static_cast<int>(m_random() % static_cast<unsigned>(most)); }
    /// "house", and its instances.
    const QStringList& names() const { return m_names; }
    /// What has been done, for a failure's message.
    QString story() const { return m_story.join(", "); }

    /// One of cutting, growing, mirroring, repeating, linking, moving and reopening, in one of the
    /// ways that there are, and on any copy. None should have anything to warn of.
    void edit();
    /// Empty if every copy of every instance is as it should be.
    QString fault() const;

private:
    struct Hole {
        /// 0 in the far wall along X, 2 in the far wall along Z, and -1 in the near wall along Z.
        int wall;
        /// Along the wall, and up.
        Vec2 low;
        Vec2 high;
        double area;
    };

    void addSource();
    void addPathOrPiece(int kind);
    void removeUnderside();
    void placeAtRandom();
    void cutHole();
    void grow();
    void growByVertices(int axis, double by);
    void repeat();
    void link();
    void placeAsPrefab();
    void moveWhole();
    /// Empty if an instance has its role and its class, and its direction has turned with it.
    QString faultInMeaning(qsizetype instance) const;

    void run(const QString& command, const QJsonObject& arguments = {});
    /// From the house's own space to the world.
    Mat4 frameOf(qsizetype instance, std::size_t copy) const;
    /// A point in the outer face of a hole's wall, or `depth` behind it.
    Vec3 inWall(const Hole& hole, const Vec2& place, double depth = 0) const;

    EditRig m_rig;
    std::mt19937 m_random;
    QStringList m_story;
    QStringList m_warnings;

    QString m_role;
    bool m_isDoor = false;
    /// Its instances are members of copies of a prefab.
    bool m_inPrefab = false;
    bool m_shape = true;
    bool m_open = false;
    Vec3 m_size{8, 3, 8};
    QStringList m_names{"house"};
    std::vector<Mat4> m_frames{Mat4(1)};
    std::vector<Mat4> m_copies{Mat4(1)};
    std::vector<Hole> m_holes;
    bool m_mirrored = false;
    bool m_arrayed = false;
};

} // namespace bw
