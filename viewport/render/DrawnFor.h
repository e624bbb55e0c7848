#pragma once

#include "core/base/Stamp.h"

#include <optional>
#include <tuple>

namespace bw {

/// Remembers what a picture was drawn for.
template <class... Causes>
class DrawnFor {
public:
    /// True if the picture must be drawn anew, which the caller then does.
    bool update(const Causes&... causes)
    {
        if (m_causes == std::tie(causes...))
            return false;
        m_causes = std::tie(causes...);
        m_stamp = newStamp();
        return true;
    }

    /// New for each drawing, so that a picture drawn over this one can name it as a cause.
    Stamp stamp() const { return m_stamp; }

private:
    std::optional<std::tuple<Causes...>> m_causes;
    Stamp m_stamp = Stamp::None;
};

} // namespace bw
