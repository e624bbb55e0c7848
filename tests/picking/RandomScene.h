#pragma once

#include "core/document/Scene.h"
#include "picking/query/View.h"

#include <random>

namespace bw {

/// A seeded scene and a view of it. Every other seed gives boxes on a grid, seen along an axis or
/// not, which makes flush faces and exact ties; the rest give turned, mirrored and bumpy meshes.
class RandomScene {
public:
    explicit RandomScene(unsigned seed);

    const Scene& scene() const { return m_scene; }
    const View& view() const { return m_view; }

    double between(double low, double high);
    bool oneIn(unsigned count) { return m_random() % count == 0; }
    Vec2 anyPixel() { return {between(0, 800), between(0, 600)}; }
    Vec3 anyVertex();

private:
    Vec3 anyPoint(double reach);
    Mesh anyMesh();
    Entity looseEntity();
    Entity gridEntity();
    View anyView(bool alongAxis);

    std::mt19937 m_random;
    Vec3 m_centre;
    Scene m_scene;
    View m_view;
};

} // namespace bw
