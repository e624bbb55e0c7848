#pragma once

#include "core/io/exporting/Parcel.h"

// Each gives the bytes of the model, and adds its side files and warnings to the parcel.

namespace bw {

[[nodiscard]] QByteArray glbBytes(Parcel& parcel);
[[nodiscard]] QByteArray gltfBytes(Parcel& parcel);
[[nodiscard]] QByteArray fbxBytes(Parcel& parcel);
[[nodiscard]] QByteArray objBytes(Parcel& parcel);
[[nodiscard]] QByteArray stlBytes(Parcel& parcel);
[[nodiscard]] QByteArray plyBytes(Parcel& parcel);
[[nodiscard]] QByteArray mapBytes(Parcel& parcel);

} // namespace bw
