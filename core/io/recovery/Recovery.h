#pragma once

#include "core/base/Result.h"

#include <memory>

namespace bw {

class Document;
struct LeftWork;

/// Keeps a document's unsaved work on the disk, so that a kill loses only the last moments. It
/// writes on a thread of its own and needs no event loop. What it wrote goes when the document is
/// saved, and with this object. `findLeftWork` lists what other editors left behind.
class Recovery {
public:
    /// The document must outlive it.
    explicit Recovery(Document& document);
    ~Recovery();
    Q_DISABLE_COPY_MOVE(Recovery)

    /// Returns once the document's present state is on the disk, or could not be put there.
    Status flush();
    /// Why the last write failed. Empty while work is being kept.
    QString problem() const;

    /// Replaces the document by the work, unsaved. The work is this editor's from then on.
    Status recover(const LeftWork& work);

private:
    class Keeper;

    Document& m_document;
    std::unique_ptr<Keeper> m_keeper;
    std::shared_ptr<void> m_connection;
};

} // namespace bw
