#pragma once

#include "core/io/LoadScene.h"

#include <QJsonArray>
#include <QJsonObject>

namespace bw {

/// Writes `contents` into a folder that lasts as long as the test program, and returns its path.
QString sampleFile(const QString& name, const QByteArray& contents);
Result<LoadedScene> loadSample(const QString& name, const QByteArray& contents,
                               const LoadOptions& options = {});
/// The error, or "loaded".
QString outcomeOf(const Result<LoadedScene>& result);
/// A line for each entity, such as "wall<house 8v 12e 6f (0 0 0)-(1 2 3)", or else the error.
QString summaryOf(const Result<LoadedScene>& result);

// Each format's way to write the box from (0, 0, 0) to (1, 2, 3), named "box", with every face
// on vertices of its own.

QByteArray boxObj();
QByteArray boxTextStl();
QByteArray boxBinaryStl();
QByteArray boxPly(const QByteArray& format);
/// `nodes` may use mesh 0, whose halves have the materials "red" and "grey".
QJsonObject boxGltf(const QJsonArray& nodes = {QJsonObject{{"name", "box"}, {"mesh", 0}}},
                    const QJsonArray& roots = {0});
QByteArray boxGltfBuffer();
QByteArray asGltf(const QJsonObject& gltf);
QByteArray asGlb(QJsonObject gltf, const QByteArray& buffer = boxGltfBuffer());
/// `nodes` may use the geometry "#shape".
QByteArray boxCollada(
    const QByteArray& asset = {},
    const QByteArray& nodes = "<node id='n' name='box'><instance_geometry url='#shape'/></node>");
/// Both arguments are lines of `Properties70`: the file's and the model's.
QByteArray boxFbx(const QByteArray& settings = "P: \"UnitScaleFactor\", \"double\", \"\", \"\",100",
                  const QByteArray& properties = {});

} // namespace bw
