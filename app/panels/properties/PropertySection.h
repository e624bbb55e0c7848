#pragma once

#include "core/base/LengthUnit.h"
#include "viewport/shell/Shell.h"

#include <QWidget>

class QFormLayout;
class QLabel;

namespace bw {

/// One part of the properties panel: a heading over rows. It changes things only by commands.
class PropertySection : public QWidget {
public:
    /// Shows the present selection. False if it has nothing to say of it.
    virtual bool refresh() = 0;
    /// Whether `refresh` must be spared an empty selection.
    virtual bool needsSelection() const { return true; }

    const Document& document() const { return m_shell.document(); }
    Shell& shell() const { return m_shell; }
    LengthUnit units() const;
    /// In the scene's units.
    QString spell(double value, Quantity quantity) const;
    /// Reads a typed value, or says why it cannot.
    std::optional<double> read(const QString& typed, Quantity quantity) const;

protected:
    PropertySection(Shell& shell, const QString& title);

    /// The entity, if it is all that is selected.
    const Entity* soleEntity() const;
    void run(const QString& command, const QJsonObject& arguments = {}) const;

    QLabel& heading() const { return *m_heading; }
    QFormLayout& rows() const { return *m_rows; }
    void addRow(const QString& label, QWidget* field);
    /// Adds a row of fields that share its width, and returns what holds them.
    QWidget* addRow(const QString& label, std::initializer_list<QWidget*> fields);

private:
    Shell& m_shell;
    QLabel* m_heading;
    QFormLayout* m_rows;
};

// The sections, in the panel's order.
[[nodiscard]] PropertySection* newEntitySection(Shell& shell);
[[nodiscard]] PropertySection* newTransformSection(Shell& shell);
[[nodiscard]] PropertySection* newPositionSection(Shell& shell);
[[nodiscard]] PropertySection* newRowSection(Shell& shell);
[[nodiscard]] PropertySection* newPrefabSection(Shell& shell);
[[nodiscard]] PropertySection* newShapeSection(Shell& shell);
[[nodiscard]] PropertySection* newSpaceSection(Shell& shell);
[[nodiscard]] PropertySection* newOpeningSection(Shell& shell);
[[nodiscard]] PropertySection* newBooleanSection(Shell& shell);
[[nodiscard]] PropertySection* newStepsSection(Shell& shell);
[[nodiscard]] PropertySection* newSurfaceSection(Shell& shell);
[[nodiscard]] PropertySection* newKeysSection(Shell& shell);
[[nodiscard]] PropertySection* newPictureSection(Shell& shell);
[[nodiscard]] PropertySection* newContentsSection(Shell& shell);

} // namespace bw
