#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace bw {

/// Keeps a listener connected for as long as it lives. It may outlive the signal.
using Connection = std::shared_ptr<void>;

/// Tells listeners of a change, in the order in which they connected. For one thread only.
template <class... Values>
class Signal {
public:
    using Listener = std::function<void(Values...)>;

    [[nodiscard]] Connection connect(Listener listener)
    {
        std::erase_if(m_listeners, [](const auto& known) { return known.expired(); });
        auto kept = std::make_shared<Listener>(std::move(listener));
        m_listeners.push_back(kept);
        return kept;
    }

    void notify(Values... values) const
    {
        // A copy, since a listener may connect another.
        for (const auto& known : std::vector(m_listeners))
            if (const auto listener = known.lock())
                (*listener)(values...);
    }

private:
    std::vector<std::weak_ptr<Listener>> m_listeners;
};

} // namespace bw
