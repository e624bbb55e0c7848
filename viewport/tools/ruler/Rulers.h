#pragma once

#include "core/document/History.h"
#include "viewport/tools/ToolContext.h"

namespace bw {

/// The rulers that lie in the scene, which show under any tool. It adds `ruler.set` and
/// `ruler.list`.
class Rulers : public ViewportControl {
public:
    static constexpr std::size_t Most = 64;
    static constexpr std::size_t MostPoints = 256;

    explicit Rulers(const ToolContext& context);

    /// Each has two points or more.
    std::vector<std::vector<Vec3>>& paths() { return m_paths; }

    void draw(Overlay& overlay, const View& view, const Hit* hover) const override;

private:
    /// Rulers are no part of the history, so they remember what each stretch did to them.
    struct Stretched {
        /// The scene that it left.
        Stamp scene = Stamp::None;
        std::vector<std::vector<Vec3>> before;
        std::vector<std::vector<Vec3>> after;
    };

    Reply set(const Arguments& given);
    Reply list() const;
    void followHistory();
    bool hasHappened(Stamp scene) const;
    void follow(const HistoryStep& step, const HistoryStep& before);

    const ToolContext& m_context;
    std::vector<std::vector<Vec3>> m_paths;
    std::vector<Stretched> m_stretches;
    /// The scene of the last step that was followed.
    Stamp m_followed = Stamp::None;
    Connection m_onNewScene;
    Connection m_onChange;
};

} // namespace bw
