#pragma once

#include "core/document/Scene.h"
#include "viewport/pointing/ViewportControl.h"

#include <map>

namespace bw {

class Document;

/// Lights what the mesh check finds in all that is shown.
class ProblemMarks : public ViewportControl {
public:
    explicit ProblemMarks(const Document& document);

    void draw(Overlay& overlay, const View& view, const Hit* hover) const override;

private:
    /// One kind of problem in one entity.
    struct Marks {
        std::size_t count = 0;
        std::vector<std::array<Vec3, 2>> lines;
    };

    struct Checked {
        Stamp mesh = Stamp::None;
        Mat4 transform{1};
        std::array<Marks, 5> kinds;
        /// It had too many faces to be searched for crossings.
        bool unsearched = false;
    };

    static Checked check(const Entity& entity, Index mostFacesSearched);
    void followScene() const;

    const Document& m_document;
    mutable Stamp m_scene = Stamp::None;
    mutable std::map<EntityId, Checked> m_entities;
};

} // namespace bw
