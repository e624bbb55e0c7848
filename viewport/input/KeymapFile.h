#pragma once

#include "viewport/input/Keymap.h"

namespace bw {

/// A keymap, and the preset that it changes.
struct BasedKeymap {
    /// One of `keymapPresets`.
    QString base;
    Keymap keymap;
};

struct KeymapPreset {
    QString name;
    QString title;
};

/// The keymaps that come with the program. The first is the default.
[[nodiscard]] std::vector<KeymapPreset> keymapPresets();
Result<BasedKeymap> presetKeymap(const QString& name);

/// Fails with the place and the cause.
Result<BasedKeymap> readKeymap(const QString& path);
/// Writes only what differs from the base, so that keys that a later version adds still arrive.
Status writeKeymap(const QString& path, const BasedKeymap& keymap);

} // namespace bw
