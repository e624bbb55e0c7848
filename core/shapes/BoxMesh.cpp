#include "core/shapes/BoxMesh.h"

namespace bw {

Mesh boxMesh(const Box& box)
{
    MeshData data;
    for (unsigned which = 0; which < 8; ++which)
        data.addVertex(box.corner(which));
    data.addFace({0, 4, 6, 2});
    data.addFace({1, 3, 7, 5});
    data.addFace({0, 1, 5, 4});
    data.addFace({2, 6, 7, 3});
    data.addFace({0, 2, 3, 1});
    data.addFace({4, 5, 7, 6});
    return Mesh(std::move(data));
}

} // namespace bw
