#include "app/panels/Inspector.h"

#include "app/actions/Actions.h"
#include "app/look/Theme.h"
#include "app/menus/PickMenu.h"
#include "app/panels/CandidateList.h"
#include "picking/query/PickHub.h"
#include "viewport/pointing/Pointing.h"
#include "viewport/shell/Shell.h"
#include "viewport/snapping/SnapWords.h"
#include "viewport/snapping/Snapping.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListView>
#include <QMouseEvent>
#include <QToolButton>

namespace bw {
namespace {

QToolButton* labelledButton(QAction* action)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

} // namespace

Inspector::Inspector(Actions& actions, Pointing& pointing, const Snapping& snapping)
    : m_actions(actions), m_pointing(pointing), m_snapping(snapping),
      m_model(new CandidateModel(actions.shell().document(), this)), m_list(new QListView),
      m_summary(plainLabel({}, Tone::Muted)), m_snap(plainLabel())
{
    actions.shell().commands().addQuery(
        {.name = "inspector.freeze",
         .title = text("Freeze Inspector"),
         .run =
             [this](const Arguments&) {
                 toggleFrozen();
                 return done();
             },
         .checked = [this](const QJsonObject&) { return m_frozen; }});
    setUpList();
    layOut();
}

void Inspector::setUpList()
{
    m_list->setModel(m_model);
    m_list->setItemDelegate(new CandidateDelegate(this));
    m_list->setAccessibleName(text("Candidates"));
    m_list->setMouseTracking(true);
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setLayoutMode(QListView::Batched);
    m_list->setBatchSize(40);
    m_list->setWordWrap(true);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->viewport()->installEventFilter(this);
    connect(m_list, &QListView::clicked, this, &Inspector::select);
    connect(m_list, &QListView::activated, this, &Inspector::select);
}

void Inspector::layOut()
{
    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(4, 4, 4, 0);
    buttons->addWidget(labelledButton(
        m_actions.actionFor({"inspector.freeze", {}, {}, "freeze", text("Window")})));
    buttons->addWidget(labelledButton(m_actions.actionFor(
        {"view.toggle", {{"what", "ids"}}, text("Show Id Buffer"), "layers", text("View")})));
    buttons->addStretch();
    m_summary->setContentsMargins(8, 5, 8, 6);
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    m_snap->setObjectName("snap");
    m_snap->setContentsMargins(m_summary->contentsMargins());
    m_snap->setWordWrap(true);
    // Of one height, so that the list stands still as the words change.
    m_snap->setFixedHeight(4 * fontMetrics().height());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(buttons);
    column->addWidget(m_summary);
    column->addWidget(m_list, 1);
    column->addWidget(m_snap);
}

void Inspector::showEvent(QShowEvent* /*event*/)
{
    m_onChange = m_actions.shell().changed.connect([this] { m_refresh.request(); });
    refresh();
}

void Inspector::hideEvent(QHideEvent* /*event*/)
{
    m_onChange.reset();
    m_frozen = false;
    light({});
}

bool Inspector::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::MouseMove)
        light(m_list->indexAt(static_cast<QMouseEvent*>(event)->position().toPoint()));
    else if (event->type() == QEvent::Leave)
        light({});
    return false;
}

/// The key works while the inspector is closed, too: it opens on what is under the pointer.
void Inspector::toggleFrozen()
{
    // Before it opens, which resizes the viewport.
    refresh();
    m_frozen = !m_frozen;
    m_actions.trigger("window.panel", {{"name", "inspector"}, {"open", true}});
    m_actions.shell().changed.notify();
}

/// A frozen list, or one that the pointer has left, still follows the scene, the mode and X-ray.
std::optional<PickQuery> Inspector::currentQuery()
{
    if (const auto pointer = m_frozen ? std::nullopt : m_pointing.pointer()) {
        m_pane = pointer->pane;
        return m_pointing.query();
    }
    if (!m_answered)
        return std::nullopt;
    PickQuery query = m_pointing.queryAt(m_pane, {});
    query.view.camera = m_answered->view.camera;
    query.view.size = m_answered->view.size;
    query.pointer = m_answered->pointer;
    return query;
}

void Inspector::refresh()
{
    if (const auto query = currentQuery()) {
        const Document& document = m_actions.shell().document();
        const Question question{query->view,
                                query->pointer,
                                query->tolerance,
                                query->only != nullptr ? query->only->stamp() : Stamp::None,
                                document.scene().stamp(),
                                document.selection().stamp(),
                                document.mode(),
                                m_pointing.cyclePlace().index,
                                query->groups};
        if (std::exchange(m_answered, question) != question)
            m_model->setCandidates(m_pointing.explain(*query), query->view.size.scale);
        if (!m_frozen && m_pointing.pointer())
            m_snap->setText(explanationOf(document.scene(), m_snapping.candidates()));
    }
    showSummary();
}

void Inspector::showSummary()
{
    const QString keys = m_actions.keysOf({"inspector.freeze"});
    const int count = m_model->rowCount();
    QString words = count == 1 ? text("1 candidate.") : text("%1 candidates.", count);
    if (!m_answered)
        words = text("Point at something in the viewport.");
    else if (m_frozen)
        words += ' ' + text("Frozen.");
    else if (!keys.isEmpty())
        words += ' ' + text("%1 freezes the list.", keys);
    m_summary->setText(words);
    setTone(*m_summary, m_frozen ? Tone::Warning : Tone::Muted);
}

void Inspector::light(const QModelIndex& row)
{
    if (row.isValid())
        m_pointing.inspect(m_model->candidate(row).hit);
    else if (m_pointing.inspected())
        m_pointing.inspect(std::nullopt);
}

void Inspector::select(const QModelIndex& row)
{
    selectCandidate(m_actions, m_model->candidate(row));
}

} // namespace bw
