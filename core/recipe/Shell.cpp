#include "core/recipe/Shell.h"

#include "core/csg/BoxTree.h"
#include "core/mesh/Measures.h"
#include "core/ops/editing/FaceAttributes.h"
#include "core/recipe/Seams.h"
#include "core/recipe/SolidCache.h"
#include "core/recipe/Spaces.h"

#include <QHashFunctions>
#include <tbb/parallel_invoke.h>

#include <numeric>
#include <unordered_map>

namespace bw {
namespace {

/// Through a boolean, a face carries the number of its solid in its material, above these bits.
/// That also keeps the floors of two rooms apart.
constexpr Index MaterialBits = 14;
constexpr double ShellMargin = 1e-5;

/// One solid of a shell, or one reflection of it.
struct Member {
    enum class Role : std::uint8_t { Joined, Apart, Cutter };

    Role role = Role::Joined;
    Stamp key = Stamp::None;
    /// What it adds, and what it takes away. Either may be empty.
    Mesh outside;
    Mesh inside;
    Mat4 placing{1};
    Box bounds;
    Digest name = 0;

    Digest digest() const
    {
        return qHashBits(&placing, sizeof placing,
                         qHashMulti(1, static_cast<quint64>(outside.stamp()),
                                    static_cast<quint64>(inside.stamp()), static_cast<int>(role)));
    }
};

Solid taggedSolid(const Mesh& mesh, const Mat4& placing, Index number)
{
    MeshData data = mesh.data();
    data.materials = {};
    for (FaceId face = 0; face < mesh.faceCount(); ++face)
        data.materials.append(mesh.material(face) | number << MaterialBits);
    return Solid(mesh.withSameTopology(std::move(data)), placing);
}

/// Where faces are flush the earlier solid's wins, whichever others take part.
Solid orderedUnion(std::span<const Solid> solids)
{
    constexpr std::size_t FewestForThreads = 16;
    if (solids.size() < 2)
        return solids.empty() ? Solid(Mesh()) : solids[0];
    std::array<std::optional<Solid>, 2> halves;
    const auto first = [&] { halves[0] = orderedUnion(solids.first(solids.size() / 2)); };
    const auto second = [&] { halves[1] = orderedUnion(solids.subspan(solids.size() / 2)); };
    if (solids.size() < FewestForThreads) {
        first();
        second();
    } else {
        tbb::parallel_invoke(first, second);
    }
    return Solid(combine(BooleanOperation::Union, std::array{*halves[0], *halves[1]}));
}

Solid less(const Solid& solid, std::span<const Solid> holes)
{
    return holes.empty()
               ? solid
               : Solid(combine(BooleanOperation::Subtract, std::array{solid, orderedUnion(holes)}));
}

/// The shell of some members, whose faces are tagged with their places in `chosen`. A space that
/// is apart keeps its walls, but for where a later one that is apart needs the room.
Mesh taggedShell(std::span<const Member> all, std::span<const Index> chosen)
{
    std::vector<Solid> outsides;
    std::vector<Solid> insides;
    std::vector<Solid> cutters;
    std::vector<std::pair<Solid, Solid>> apart;
    for (Index at = 0; at < chosen.size(); ++at) {
        const Member& member = all[chosen[at]];
        const auto solidOf = [&](const Mesh& mesh) {
            return taggedSolid(mesh, member.placing, at);
        };
        if (member.role == Member::Role::Cutter) {
            cutters.push_back(solidOf(member.inside));
            continue;
        }
        if (!member.inside.empty())
            insides.push_back(solidOf(member.inside));
        if (member.role == Member::Role::Joined)
            outsides.push_back(solidOf(member.outside));
        else if (!member.inside.empty())
            apart.emplace_back(solidOf(member.outside), insides.back());
    }
    std::vector walls{less(orderedUnion(outsides), insides)};
    for (auto own = apart.begin(); own != apart.end(); ++own) {
        std::vector<Solid> holes;
        for (auto later = own; later != apart.end(); ++later)
            if (csg::touch(own->first.bounds(), later->second.bounds()))
                holes.push_back(later->second);
        walls.push_back(less(own->first, holes));
    }
    return less(orderedUnion(walls), cutters).mesh();
}

/// The faces of a tagged mesh by their numbers, with their own materials again.
std::vector<Mesh> piecesOf(const Mesh& tagged, std::size_t count)
{
    std::vector<MeshData> pieces(count);
    std::unordered_map<std::uint64_t, VertexId> vertices;
    std::unordered_multimap<VertexId, VertexId> ties;
    for (const auto& [from, to] : tagged.data().ties)
        ties.emplace(from, to);
    std::vector<VertexId> loop;
    for (FaceId face = 0; face < tagged.faceCount(); ++face) {
        const Index number = tagged.material(face) >> MaterialBits;
        MeshData& piece = pieces[number];
        const FaceLoop corners = tagged.loop(face);
        loop.clear();
        for (const VertexId vertex : corners) {
            const auto [known, isNew] = vertices.try_emplace(std::uint64_t{number} << 32U | vertex);
            loop.push_back(known->second =
                               isNew ? piece.addVertex(tagged.position(vertex)) : known->second);
        }
        for (Index at = 0; at < corners.size() && !ties.empty(); ++at) {
            const Index next = (at + 1) % corners.size();
            const auto [first, end] = ties.equal_range(corners[at]);
            if (std::any_of(first, end,
                            [&](const auto& tie) { return tie.second == corners[next]; }))
                piece.ties.append({loop[at], loop[next]});
        }
        setMaterial(piece, addFaceLike(piece, loop, tagged, face),
                    tagged.material(face) & ((1U << MaterialBits) - 1));
    }
    std::vector<Mesh> meshes;
    meshes.reserve(count);
    for (MeshData& piece : pieces)
        meshes.emplace_back(std::move(piece));
    return meshes;
}

Mesh untagged(const Mesh& tagged)
{
    MeshData data = tagged.data();
    for (FaceId face = 0; face < tagged.faceCount(); ++face)
        setMaterial(data, face, tagged.material(face) & ((1U << MaterialBits) - 1));
    return tagged.withSameTopology(std::move(data));
}

class ShellBuilder {
public:
    ShellBuilder(const Recipe& recipe, std::size_t end) : m_old(recipe.pieces)
    {
        if (m_old && m_old->deferred.valid())
            m_old = std::shared_future(m_old->deferred).get();
        m_members.reserve(end + 1);
        const Boolean& boolean = *recipe.as<Boolean>();
        if (boolean.key != Stamp::None)
            addOperand(Member::Role::Joined, boolean.key, boolean.base);
        for (const Step* step : inOrderOfShowing(std::span(recipe.steps).first(end)))
            if (const auto* space = step->as<ClearSpace>())
                add({space->join ? Member::Role::Joined : Member::Role::Apart, step->key,
                     space->outside, space->clear, Mat4(1), space->bounds});
            else
                addOperand(Member::Role::Cutter, step->key, *step->operand());
        std::ranges::for_each(seamsOf(recipe), [this](const Seam& seam) { reflectIn(seam); });
    }

    const std::optional<Recipe::Defect>& defect() const { return m_defect; }
    std::shared_ptr<ShellPieces> pieces() const { return m_pieces; }

    Mesh build()
    {
        if (m_old)
            amend();
        if (!m_pieces) {
            std::vector<Index> all(m_members.size());
            std::iota(all.begin(), all.end(), 0);
            stitch({}, piecesFor(all));
        }
        Mesh mesh = m_pieces ? m_pieces->stitching.mesh() : untagged(m_tagged);
        for (const auto& [seam, side] : m_halves)
            mesh = halfOf(mesh, seam, side, true);
        return mesh;
    }

private:
    /// Null if the solid is new.
    const ShellPieces::Source* formerOf(const Member& member) const
    {
        if (!m_old)
            return nullptr;
        const auto found =
            std::ranges::lower_bound(m_old->sources, member.name, {}, &ShellPieces::Source::name);
        return found != m_old->sources.end() && found->name == member.name ? &*found : nullptr;
    }

    bool isKept(const Member& member) const
    {
        const ShellPieces::Source* former = formerOf(member);
        return former != nullptr && former->madeFrom == member.digest();
    }

    void add(Member member)
    {
        member.name = qHashMulti(member.name, static_cast<quint64>(member.key));
        if (!member.bounds.empty())
            m_members.push_back(std::move(member));
    }

    void addOperand(Member::Role role, Stamp key, const Operand& operand)
    {
        const Mesh& mesh = operand.form.mesh;
        const bool cuts = role == Member::Role::Cutter;
        add({role, key, cuts ? Mesh() : mesh, cuts ? mesh : Mesh(), operand.placing,
             boundsOf(mesh, operand.placing)});
        if (mesh.empty() || isKept(m_members.back()) || m_defect)
            return;
        if (auto defect = preparedSolid(operand.form, Mat4(1), FlatEdges::Merge).defect)
            m_defect = {key, std::move(*defect)};
    }

    /// If anything reaches the seam, the twins near it take part, and the result is cut in half.
    void reflectIn(const Seam& seam)
    {
        const auto heightOf = [&](const Box& box) {
            return glm::dot(box.centre() - seam.point(), seam.normal());
        };
        const auto reachOf = [&](const Box& box) {
            return glm::dot(box.size() / 2.0, glm::abs(seam.normal())) + ShellMargin;
        };
        double lean = 0;
        bool reached = false;
        for (const Member& member : m_members) {
            lean += member.role == Member::Role::Cutter ? 0 : heightOf(member.bounds);
            reached = reached || std::abs(heightOf(member.bounds)) < reachOf(member.bounds);
        }
        if (!reached)
            return;
        const int side = lean < -ShellMargin ? -1 : 1;
        m_halves.emplace_back(seam, side);
        for (Member twin : std::vector(m_members)) {
            twin.placing = seam.reflection() * twin.placing;
            twin.bounds = twin.bounds.transformed(seam.reflection());
            twin.name += m_halves.size();
            if (heightOf(twin.bounds) * side > -reachOf(twin.bounds))
                add(std::move(twin));
        }
    }

    /// Makes the pieces anew that touch where a solid has changed, come or gone.
    void amend()
    {
        std::vector<Box> boxes;
        std::vector<bool> lasts(m_old->sources.size());
        for (const Member& member : m_members) {
            const ShellPieces::Source* former = formerOf(member);
            if (former != nullptr)
                lasts[former - m_old->sources.data()] = true;
            if (former != nullptr && former->madeFrom == member.digest())
                continue;
            boxes.push_back(member.bounds);
            if (former != nullptr)
                boxes.push_back(former->bounds);
        }
        std::vector<Stitching::Piece> pieces;
        for (std::size_t at = 0; at < lasts.size(); ++at)
            if (!lasts[at]) {
                boxes.push_back(m_old->sources[at].bounds);
                pieces.push_back({m_old->sources[at].name});
            }
        std::ranges::move(piecesFor(touching(boxes)), std::back_inserter(pieces));
        stitch(m_old->stitching, pieces);
        if (!m_pieces)
            return;
        m_pieces->changed.emplace();
        for (const Box& box : boxes)
            m_pieces->changed->add(box);
    }

    std::vector<Index> touching(std::vector<Box> boxes) const
    {
        const csg::BoxTree tree(std::move(boxes));
        std::vector<Index> found;
        for (Index at = 0; at < m_members.size(); ++at) {
            bool touches = false;
            tree.forEachTouching(csg::widened(m_members[at].bounds, ShellMargin),
                                 [&](Index) { touches = true; });
            if (touches)
                found.push_back(at);
        }
        return found;
    }

    /// Those of the `dirty` members, worked out amid all that touch them.
    std::vector<Stitching::Piece> piecesFor(std::span<const Index> dirty)
    {
        std::vector<Box> boxes;
        boxes.reserve(dirty.size());
        for (const Index at : dirty)
            boxes.push_back(m_members[at].bounds);
        const std::vector<Index> around = touching(std::move(boxes));
        m_tagged = taggedShell(m_members, around);
        const std::vector<Mesh> made = piecesOf(m_tagged, around.size());
        std::vector<Stitching::Piece> pieces;
        pieces.reserve(dirty.size());
        for (const Index at : dirty)
            pieces.push_back(
                {m_members[at].name, made[std::ranges::lower_bound(around, at) - around.begin()]});
        return pieces;
    }

    /// Leaves no pieces if they do not fit.
    void stitch(const Stitching& old, std::span<const Stitching::Piece> pieces)
    {
        auto stitching = old.with(pieces);
        if (!stitching)
            return;
        m_pieces = std::make_shared<ShellPieces>();
        m_pieces->stitching = std::move(*stitching);
        m_pieces->sources.reserve(m_members.size());
        for (const Member& member : m_members)
            m_pieces->sources.push_back({member.name, member.digest(), member.bounds});
        std::ranges::sort(m_pieces->sources, {}, &ShellPieces::Source::name);
    }

    std::shared_ptr<const ShellPieces> m_old;
    std::shared_ptr<ShellPieces> m_pieces;
    std::vector<Member> m_members;
    std::vector<std::pair<Seam, int>> m_halves;
    std::optional<Recipe::Defect> m_defect;
    Mesh m_tagged;
};

} // namespace

void deferPieces(Recipe& recipe)
{
    recipe.pieces = nullptr;
    const auto build = [recipe]() -> std::shared_ptr<const ShellPieces> {
        ShellBuilder builder(recipe, recipe.steps.size());
        if (recipe.defect || builder.defect())
            return nullptr;
        builder.build();
        if (builder.pieces())
            builder.pieces()->stitching.adopt(recipe.mesh);
        return builder.pieces();
    };
    recipe.pieces = std::make_shared<const ShellPieces>(
        ShellPieces{.deferred = std::async(std::launch::deferred, build)});
}

std::optional<Mesh> shellUpTo(Recipe& recipe, std::size_t end)
{
    if (recipe.defect)
        return std::nullopt;
    ShellBuilder builder(recipe, end);
    recipe.defect = builder.defect();
    if (recipe.defect)
        return std::nullopt;
    Mesh mesh = builder.build();
    recipe.pieces = builder.pieces();
    return mesh;
}

} // namespace bw
