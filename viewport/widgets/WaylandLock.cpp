#include "viewport/widgets/WaylandLock.h"

#ifdef Q_OS_LINUX

#include <QGuiApplication>
#include <QWidget>
#include <qpa/qplatformnativeinterface.h>

#include <pointer-constraints.h>
#include <relative-pointer.h>
#include <string_view>
#include <utility>

namespace bw {
namespace {

template <class Object>
using Proxy = std::unique_ptr<Object, void (*)(Object*)>;

template <class Object>
Object* objectOfQt(const char* name)
{
    return static_cast<Object*>(
        QGuiApplication::platformNativeInterface()->nativeResourceForIntegration(name));
}

/// What the compositor offers. Its answers come with Qt's own events.
struct Compositor {
    Compositor()
    {
        static constexpr wl_registry_listener Listener{bind,
                                                       [](void*, wl_registry*, std::uint32_t) {}};
        wl_registry_add_listener(registry.get(), &Listener, this);
    }

    static void bind(void* self, wl_registry* from, std::uint32_t name, const char* offered,
                     std::uint32_t /*version*/)
    {
        const auto take = [&]<class Object>(Proxy<Object>& into, const wl_interface& wanted) {
            if (std::string_view(offered) == wanted.name)
                into.reset(static_cast<Object*>(wl_registry_bind(from, name, &wanted, 1)));
        };
        take(static_cast<Compositor*>(self)->constraints, zwp_pointer_constraints_v1_interface);
        take(static_cast<Compositor*>(self)->relative, zwp_relative_pointer_manager_v1_interface);
    }

    Proxy<wl_registry> registry{wl_display_get_registry(objectOfQt<wl_display>("wl_display")),
                                wl_registry_destroy};
    Proxy<zwp_pointer_constraints_v1> constraints{nullptr, zwp_pointer_constraints_v1_destroy};
    Proxy<zwp_relative_pointer_manager_v1> relative{nullptr,
                                                    zwp_relative_pointer_manager_v1_destroy};
};

class WaylandLock : public PointerLock {
public:
    WaylandLock(const Compositor& compositor, QWidget& widget, TravelListener travelled,
                const Vec2& from)
        : m_travelled(std::move(travelled)), m_last(from)
    {
        QGuiApplication::setOverrideCursor(Qt::BlankCursor);
        auto* pointer = objectOfQt<wl_pointer>("wl_pointer");
        auto* surface = static_cast<wl_surface*>(
            QGuiApplication::platformNativeInterface()->nativeResourceForWindow(
                "surface", widget.window()->windowHandle()));
        if (!compositor.constraints || !compositor.relative || pointer == nullptr ||
            surface == nullptr)
            return;
        m_lock.reset(zwp_pointer_constraints_v1_lock_pointer(
            compositor.constraints.get(), surface, pointer, nullptr,
            ZWP_POINTER_CONSTRAINTS_V1_LIFETIME_PERSISTENT));
        m_motion.reset(zwp_relative_pointer_manager_v1_get_relative_pointer(
            compositor.relative.get(), pointer));
        static constexpr zwp_relative_pointer_v1_listener Listener{moved};
        zwp_relative_pointer_v1_add_listener(m_motion.get(), &Listener, this);
    }

    ~WaylandLock() override { QGuiApplication::restoreOverrideCursor(); }
    Q_DISABLE_COPY_MOVE(WaylandLock)

    /// With a compositor that cannot lock, looking stops at the window's border.
    Vec2 travelTo(const Vec2& at) override
    {
        return m_motion ? Vec2(0) : at - std::exchange(m_last, at);
    }

private:
    static void moved(void* self, zwp_relative_pointer_v1* /*pointer*/, std::uint32_t /*timeHigh*/,
                      std::uint32_t /*timeLow*/, wl_fixed_t x, wl_fixed_t y, wl_fixed_t /*rawX*/,
                      wl_fixed_t /*rawY*/)
    {
        // Later, since the listener may end the lock.
        QMetaObject::invokeMethod(
            &static_cast<WaylandLock*>(self)->m_mailbox,
            [listener = static_cast<WaylandLock*>(self)->m_travelled, x, y] {
                listener({wl_fixed_to_double(x), wl_fixed_to_double(y)});
            },
            Qt::QueuedConnection);
    }

    TravelListener m_travelled;
    Vec2 m_last;
    QObject m_mailbox;
    Proxy<zwp_locked_pointer_v1> m_lock{nullptr, zwp_locked_pointer_v1_destroy};
    Proxy<zwp_relative_pointer_v1> m_motion{nullptr, zwp_relative_pointer_v1_destroy};
};

} // namespace

PointerLocker waylandLockerFor(QWidget& widget, const TravelListener& travelled)
{
    return [compositor = std::make_shared<Compositor>(), &widget, travelled](const Vec2& from) {
        return std::make_unique<WaylandLock>(*compositor, widget, travelled, from);
    };
}

} // namespace bw

#endif
