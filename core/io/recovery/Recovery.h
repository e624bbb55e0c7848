#pragma once

#include "core/base/Result.h"
#include "core/base/Signal.h"

#include <memory>

namespace bw {

class Document;
struct LeftWork;

/// Keeps a document's unsaved work on the disk, so that a kill loses only the last moments. It
/// writes on a thread of its own and needs no event loop. What it wrote goes when the document is
/// saved, and with this object. `findLeftWork` lists what other editors left behind.
class Recovery {
public:
    /// Work cannot be kept, and why. It comes with the next change, on the document's thread.
    Signal<const QString&> troubled;

    /// The document must outlive it.
    explicit Recovery(Document& document);
    ~Recovery();
    Q_DISABLE_COPY_MOVE(Recovery)

    /// Returns once the document's present state is on the disk, or could not be put there.
    Status flush();

    /// Replaces the document by the work, unsaved. The work is this editor's from then on.
    Status recover(const LeftWork& work);

private:
    class Keeper;

    void followDocument();

    Document& m_document;
    std::unique_ptr<Keeper> m_keeper;
    QString m_reported;
    Connection m_connection;
};

} // namespace bw
