#include "core/commands/registry/Json.h"
#include "core/document/Hierarchy.h"
#include "core/document/Parts.h"
#include "core/mesh/Measures.h"
#include "core/ops/MeshOps.h"
#include "core/recipe/Evaluate.h"
#include "core/recipe/Provenance.h"
#include "core/recipe/Seams.h"
#include "core/shapes/ShapeKinds.h"
#include "tests/edits/PrefabFaults.h"
#include "tests/edits/RandomCommands.h"
#include "tests/edits/RandomHouse.h"
#include "tests/support/Pierced.h"
#include "tests/support/Suite.h"

namespace bw {
namespace {

unsigned roundsOf(unsigned usual)
{
    return usual * static_cast<unsigned>(std::max(qEnvironmentVariableIntValue("BW_ROUNDS"), 1));
}

/// What is live in a recipe, at any depth.
struct LiveCounts {
    int hollows = 0;
    int cutters = 0;
    int repeats = 0;

    explicit LiveCounts(const Recipe* recipe) { add(recipe); }

    void add(const Recipe* recipe)
    {
        if (recipe == nullptr)
            return;
        for (const Stamp key : recipe->operandKeys())
            add(recipe->operandWith(key)->form.recipe.get());
        for (const Step& step : recipe->steps)
            ++(step.as<Hollow>() != nullptr ? hollows
               : step.operand() != nullptr  ? cutters
                                            : repeats);
    }
};

/// Some operation on one element, as an artist tries them.
std::pair<QString, QJsonObject> randomOperation(RandomHouse& house, const Entity& entity)
{
    const int choice = house.upTo(8);
    const ElementKind kind = choice < 5   ? ElementKind::Face
                             : choice < 7 ? ElementKind::Edge
                                          : ElementKind::Vertex;
    const auto id =
        static_cast<Index>(house.upTo(static_cast<int>(elementCount(entity.mesh, kind))));
    house.rig().select(kind, entity.name, {id});
    const double distance = 0.05 * (house.upTo(9) - 2.5);
    const std::array<std::pair<QString, QJsonObject>, 8> operations{
        {{"mesh.extrude", {{"distance", distance}}},
         {"mesh.push_pull", {{"distance", distance}}},
         {"mesh.inset", {{"distance", 0.05}}},
         {"mesh.subdivide", {}},
         {"material.assign", {{"material", "brick"}}},
         {"mesh.bevel", {{"width", 0.03}}},
         {"mesh.loop_cut", {}},
         {"mesh.bevel", {{"width", 0.03}}}}};
    return operations[choice];
}

/// Round one vertex, or on all of the entity.
std::pair<QString, QJsonObject> randomSculpting(RandomHouse& house, const Entity& entity)
{
    const auto vertex = static_cast<Index>(house.upTo(static_cast<int>(entity.mesh.vertexCount())));
    const QJsonArray point = toJson(house.rig().vertex(entity.name, vertex));
    const int choice = house.upTo(8);
    if (choice < 4)
        house.rig().select(ElementKind::Vertex, entity.name, {vertex});
    else
        house.rig().select({entity.name});
    const std::array<std::pair<QString, QJsonObject>, 8> operations{
        {{"transform.move", {{"by", xyz(0.05, 0.1, -0.05)}, {"soft", 3}}},
         {"transform.move", {{"by", xyz(0, 0.05, 0)}, {"soft", 6}, {"along_surface", true}}},
         {"transform.rotate", {{"angle", 3}, {"soft", 12}}},
         {"mesh.randomise", {{"distance", 0.05}}},
         {"mesh.shear", {{"angle", 5}}},
         {"mesh.taper", {{"scale", 0.95}}},
         {"mesh.bend", {{"angle", 5}, {"segments", 3}}},
         {"terrain.stroke", {{"points", QJsonArray{point}}, {"strength", 0.2}}}}};
    return operations[choice];
}

/// Empty if each boolean has one part for each of its operands, with that form and in that place.
QString faultInParts(const Scene& scene)
{
    for (const Entity* entity : scene.entities()) {
        const Entity* owner = ownerOf(scene, *entity);
        if ((owner != nullptr) != (entity->part != Stamp::None) ||
            (entity->isBody() && entity->outline != (owner != nullptr)))
            return entity->name + " is and is not a part";
        if (entity->boolean() != nullptr &&
            partsOf(scene, entity->id).size() != entity->recipe->operandKeys().size())
            return entity->name + " has other parts than operands";
        if (entity->recipe && entity->recipe->late)
            return entity->name + " is late";
        if (owner == nullptr)
            continue;
        const Operand* operand = owner->recipe->operandWith(entity->part);
        const Step* step = stepOf(scene, *entity);
        if (operand == nullptr || operand->form.mesh.data() != entity->mesh.data() ||
            !standsAt(*owner, *entity,
                      step != nullptr ? shownPlacing(*owner->recipe, *step) : operand->placing))
            return entity->name + " is not as its owner has it";
    }
    return {};
}

/// Selects any entity, and half the time enters its group.
void aimAtRandom(EditRig& rig, std::mt19937& random)
{
    const Scene scene = rig.document.scene();
    if (scene.entityCount() == 0)
        return;
    const Entity& aim = *scene.entities()[random() % scene.entityCount()];
    const Entity* above = scene.find(aim.parent);
    const bool enters = random() % 2 == 0 && above != nullptr && isGroup(*above);
    rig.document.enterGroup(enters ? aim.parent : EntityId::None);
    rig.select({aim.name});
}

/// Parts and copies must stay sound, and the scene must then be saved and opened as it is.
void tryRandomCommands(EditRig& rig, unsigned seed, int commands)
{
    std::mt19937 random(seed);
    for (int count = 0; count < commands; ++count) {
        if (random() % 3 == 0)
            aimAtRandom(rig, random);
        const auto [name, arguments] = randomCommand(rig, random);
        (void)rig.commands.run(name, arguments);
        const Scene& scene = rig.document.scene();
        const QString fault = faultInParts(scene) + faultInCopies(scene);
        QVERIFY2(
            fault.isEmpty(),
            qPrintable(QString("seed %1, %2 %3: %4").arg(seed).arg(name).arg(count).arg(fault)));
    }
    // An unplaced prefab is a scene within a string.
    const auto lines = [&] { return rig.bytes().replace("\\u000a", "\n").split('\n'); };
    const QByteArrayList saved = lines();
    rig.reopen();
    const QByteArrayList again = lines();
    const auto [was, is] = std::ranges::mismatch(saved, again);
    const qsizetype line = was - saved.begin();
    QVERIFY2(was == saved.end() && is == again.end(),
             qPrintable(QString("seed %1: %2 became %3")
                            .arg(seed)
                            .arg(saved.mid(line, 3).join(), again.mid(line, 3).join())));
}

/// Whether the image of each vertex in a mirror is a vertex too.
bool isSymmetric(const Mesh& mesh, const Mat4& reflection)
{
    return std::ranges::all_of(mesh.data().positions, [&](const Vec3& position) {
        const Vec3 image = transformPoint(reflection, position);
        return std::ranges::any_of(mesh.data().positions, [&](const Vec3& other) {
            return glm::distance(other, image) < 1e-6;
        });
    });
}

/// Flips, turns, mirrors and links "it" far from the origin, and opens the scene again.
void placeAndRepeat(EditRig& rig, unsigned seed)
{
    std::mt19937 random(seed);
    rig.run("entity.mirror", {{"point", xyz(-20, 0, 0)}});
    if (random() % 2 == 0)
        rig.run("transform.flip", {{"axis", "z"}, {"pivot", xyz(0, 0, 0)}});
    rig.run("transform.rotate",
            {{"angle", static_cast<int>(random() % 360)}, {"pivot", xyz(0, 0, 0)}});
    rig.move({20'000.1, 300, -7000});
    rig.run("entity.duplicate", {{"linked", true}, {"by", xyz(0, 60, 0)}});
    rig.reopen();
}

} // namespace

/// The rules of docs/editing.md. Each new source, step or edit joins `RandomHouse`.
class TestEditingRules : public QObject {
    Q_OBJECT
private slots:
    /// Rules 1 to 4, and 7: whatever the order, the house is the one that was worked out by hand.
    void editsInAnyOrderGiveTheHouseThatWasMeant()
    {
        for (unsigned seed = 0; seed < roundsOf(150); ++seed) {
            RandomHouse house(seed);
            house.rig().add("box", "bystander", {Vec3(-900), Vec3(-890)});
            house.rig().run("csg.hollow");
            for (int count = 0; count < 14; ++count) {
                const Scene before = house.rig().document.scene();
                house.edit();
                QString fault = house.fault() + faultInParts(house.rig().document.scene());
                if (!house.story().endsWith("reopen") &&
                    &house.rig().entity("bystander") != before.find("bystander"))
                    fault += "the bystander was touched";
                QVERIFY2(fault.isEmpty() && !QTest::currentTestFailed(),
                         qPrintable(
                             QString("seed %1: %2, after %3").arg(seed).arg(fault, house.story())));
            }
        }
    }

    /// Rules 3, 5 and 6.
    void modellingKeepsTwinsAndSolidsAndTellsWhatItFreezes()
    {
        int applied = 0;
        int frozen = 0;
        for (unsigned seed = 0; seed < roundsOf(60); ++seed) {
            RandomHouse house(seed);
            for (int count = 0; count < 8; ++count)
                house.edit();
            for (int count = 0; count < 6; ++count) {
                const Entity old = house.rig().entity(
                    house.names()[house.upTo(static_cast<int>(house.names().size()))]);
                const auto [command, arguments] = randomOperation(house, old);
                const Reply reply = house.rig().commands.run(command, arguments);
                const QByteArray where =
                    qPrintable(QString("seed %1, %2 %3").arg(seed).arg(command).arg(count));
                const Entity& now = house.rig().entity(old.name);
                QVERIFY2(reply || now.mesh.stamp() == old.mesh.stamp(), where);
                if (!reply)
                    continue;
                const LiveCounts was(old.recipe.get());
                const LiveCounts is(now.recipe.get());
                const bool lost = is.hollows < was.hollows || is.cutters < was.cutters;
                QVERIFY2(lost == (*reply)["warnings"].toVariant().toStringList().join(' ').contains(
                                     "freezes"),
                         where);
                QVERIFY2(is.repeats == was.repeats && now.link == old.link, where);
                for (const QString& name : house.names())
                    QVERIFY2(house.rig().entity(name).mesh.data() == now.mesh.data(), where);
                QVERIFY2(isClosed(now.mesh) && !Solid(now.mesh).findDefect(), where);
                QVERIFY2(faultInParts(house.rig().document.scene()).isEmpty(), where);
                ++applied;
                frozen += lost ? 1 : 0;
            }
        }
        QVERIFY(applied > 200 && frozen > 20 && frozen < applied / 2);
    }

    /// Rules 3, 5 and 6, for soft moves, deformers and the brush.
    void sculptingKeepsTwinsAndSolidsAndTellsWhatItFreezes()
    {
        int changed = 0;
        for (unsigned seed = 0; seed < roundsOf(40); ++seed) {
            RandomHouse house(seed);
            for (int count = 0; count < 8; ++count)
                house.edit();
            for (int count = 0; count < 3; ++count) {
                const Entity old = house.rig().entity(
                    house.names()[house.upTo(static_cast<int>(house.names().size()))]);
                const auto [command, arguments] = randomSculpting(house, old);
                const Reply reply = house.rig().commands.run(command, arguments);
                const QByteArray where =
                    qPrintable(QString("seed %1, %2 %3").arg(seed).arg(command).arg(count));
                const Scene& scene = house.rig().document.scene();
                const Entity& now = house.rig().entity(old.name);
                const LiveCounts was(old.recipe.get());
                const LiveCounts is(now.recipe.get());
                const bool told =
                    reply &&
                    (*reply)["warnings"].toVariant().toStringList().join(' ').contains("freezes");
                QVERIFY2(told == (is.hollows < was.hollows || is.cutters < was.cutters), where);
                QVERIFY2(is.repeats == was.repeats && now.link == old.link, where);
                for (const QString& name : house.names())
                    QVERIFY2(house.rig().entity(name).mesh.data() == now.mesh.data(), where);
                QVERIFY2(isClosed(now.mesh) && !Solid(now.mesh).findDefect(), where);
                QVERIFY2((faultInParts(scene) + faultInCopies(scene)).isEmpty(), where);
                changed += now.mesh.data() != old.mesh.data() ? 1 : 0;
            }
        }
        QVERIFY(changed > 80);
    }

    /// Rule 3, for halves that are joined.
    void aSeamOutlastsAnyModelling()
    {
        for (unsigned seed = 0; seed < roundsOf(60); ++seed) {
            RandomHouse dice(seed);
            EditRig& rig = dice.rig();
            rig.add(std::array{"box", "ramp", "stairs"}[seed % 3], "half", {Vec3(0), {2, 1, 3}});
            rig.run("entity.mirror", {{"point", xyz(0, 0, 0)}});
            rig.run("transform.rotate", {{"axis", xyz(1, 2, 3)}, {"angle", dice.upTo(360)}});
            bool carved = false;
            for (int count = 0; count < 8; ++count) {
                const auto [command, arguments] = randomOperation(dice, rig.entity("half"));
                const Reply reply = rig.commands.run(command, arguments);
                // A push that carves may well cut a piece off.
                carved =
                    carved || (reply && reply->value("warnings")[0].toString().contains("cut"));
                if (dice.upTo(3) == 0)
                    (void)rig.commands.run("transform.move", {{"by", xyz(0.004, -0.002, 0.003)}});
                const Entity& half = rig.entity("half");
                const QByteArray where =
                    qPrintable(QString("seed %1, %2 %3").arg(seed).arg(command).arg(count));
                QVERIFY2(half.repeats(), where);
                const Seam seam = seamsOf(*half.recipe).front();
                QVERIFY2(seam.sideOf(half.recipe->mesh) != 0 &&
                             isSymmetric(half.mesh, seam.reflection()),
                         where);
                QVERIFY2(isClosed(half.mesh) && crossingIn(half.mesh).isEmpty(), where);
                QVERIFY2(carved || separatePieces(half.mesh).size() == 1, where);
            }
        }
    }

    /// Rules 1, 3 and 5 for shapes that no house can be made of: a setting that is changed last
    /// gives what it would have given first.
    void everyShapeIsTheSameWheneverItIsSet()
    {
        for (unsigned seed = 0; seed < roundsOf(3); ++seed)
            for (const ShapeKind& kind : shapeKinds()) {
                if (kind.flat)
                    continue;
                std::array<EditRig, 2> rigs;
                const QJsonObject change{
                    {"entity", "it"}, {"space", "local"}, {"max", xyz(9, 4, 7 + seed % 4)}};
                for (EditRig& rig : rigs)
                    rig.add(kind.name, "it", {Vec3(0), {8, 3, 6}});
                rigs[0].run("shape.set", change);
                for (EditRig& rig : rigs)
                    placeAndRepeat(rig, seed);
                rigs[1].run("shape.set", change);
                for (const QString name : {"it", "it.001"}) {
                    const Entity& late = rigs[1].entity(name);
                    QVERIFY2(shapeBehind(late.recipe.get()) && isClosed(late.mesh), kind.name);
                    QVERIFY2(late.mesh.data() == rigs[0].entity("it").mesh.data(), kind.name);
                }
            }
    }

    /// Rule 3, for prefabs inside prefabs, with commands that are aimed at their members.
    void copiesOfPrefabsStayAlikeAfterAnyCommand()
    {
        for (unsigned seed = 0; seed < roundsOf(60); ++seed) {
            EditRig rig;
            rig.add("room", "hut", {Vec3(-4, 0, -4), {4, 3, 4}});
            rig.add("box", "crate", UnitBox);
            rig.run("prefab.make", {{"name", "kit x"}});
            rig.run("prefab.place", {{"prefab", "kit x"}, {"at", xyz(2, 0, 2)}, {"heading", 30}});
            rig.run("marker.add", {{"kind", "light"}, {"at", xyz(0, 2, 0)}});
            rig.run("select.all");
            rig.run("prefab.make", {{"name", "kit y"}});
            rig.run("prefab.place",
                    {{"prefab", "kit y"}, {"at", xyz(20'000.1, 3, 0)}, {"heading", 77}});
            rig.run("prefab.place", {{"prefab", "kit y"}, {"at", xyz(0, 0, 12)}});
            rig.run("transform.flip", {{"axis", "x"}});
            tryRandomCommands(rig, seed, 80);
        }
    }

    /// The same for a shell, with furnished rooms in a group and in a prefab.
    void furnishedRoomsStaySoundAfterAnyCommand()
    {
        for (unsigned seed = 0; seed < roundsOf(30); ++seed) {
            EditRig rig;
            for (const int x : {-9, -2, 5}) {
                const QString room = QString("room %1").arg(x);
                rig.run("space.add",
                        {{"name", room}, {"min", xyz(x, 0, -2)}, {"max", xyz(x + 4, 3, 2)}});
                rig.run("space.add", {{"path", QJsonArray{xyz(x + 4, 0, 0), xyz(x + 7, 0, 0)}}});
                rig.add("box", room + " crate", {{x + 1, 0, 0}, {x + 2, 1, 1}});
            }
            rig.run("entity.group", {{"entities", QJsonArray{"room -2", "room -2 crate"}}});
            rig.run("prefab.make",
                    {{"entities", QJsonArray{"room 5"}}, {"name", "kit x"}, {"contents", true}});
            rig.run("prefab.place", {{"prefab", "kit x"}, {"at", xyz(0, 0, 9)}, {"heading", 30}});
            tryRandomCommands(rig, seed, 50);
        }
    }

    void partsMatchTheirOwnersAfterAnyCommand()
    {
        for (unsigned seed = 0; seed < roundsOf(25); ++seed) {
            RandomHouse house(seed);
            for (int count = 0; count < 8; ++count)
                house.edit();
            std::mt19937 random(seed);
            for (int count = 0; count < 150; ++count) {
                const auto [name, arguments] = randomCommand(house.rig(), random);
                (void)house.rig().commands.run(name, arguments);
                const QString fault = faultInParts(house.rig().document.scene()) +
                                      faultInCopies(house.rig().document.scene());
                QVERIFY2(
                    fault.isEmpty(),
                    qPrintable(
                        QString("seed %1, %2 %3: %4").arg(seed).arg(name).arg(count).arg(fault)));
            }
            const QByteArray saved = house.rig().bytes();
            house.rig().reopen();
            QVERIFY2(house.rig().bytes() == saved, qPrintable(QString("seed %1").arg(seed)));
        }
    }
};

BW_SUITE(TestEditingRules);

} // namespace bw

#include "TestEditingRules.moc"
