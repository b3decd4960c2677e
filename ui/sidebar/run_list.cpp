#include "sidebar/run_list.h"

#include <jitlens/model/compare.h>
#include <jitlens/model/output.h>
#include <jitlens/model/vm_flags.h>
#include <jitlens/ui/theme.h>
#include <jitlens/ui/widgets.h>

#include <QDropEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace jitlens {
namespace {

constexpr int labelIndent = 22;

class RunDelegate : public QStyledItemDelegate {
public:
    RunDelegate(const Workspace& workspace, RunList* list)
        : QStyledItemDelegate(list), m_workspace(workspace), m_list(*list) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return {0, m_list.rowHeight()};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const LabelledRun& run = m_workspace.runs()[index.row()];
        const QPalette& palette = option.palette;
        const QColor base = palette.color(QPalette::Base);
        const QColor accent = palette.color(QPalette::Highlight);
        const QColor fill = option.state.testFlag(QStyle::State_Selected) ? blend(base, accent, 0.17) : base;
        const bool hasFocus = option.state.testFlag(QStyle::State_HasFocus);
        drawPanel(*painter, option.rect, fill, hasFocus ? blend(base, accent, 0.55) : fill, 4);
        const QColor colour = colourOf(Colour::of(run), palette);
        drawPanel(*painter, {option.rect.left() + 7, option.rect.center().y() - 4, 9, 9}, colour, colour, 2);

        QRect room = option.rect.adjusted(labelIndent, 0, -7, 0);
        const auto takeRight = [&](const QString& text, int padding) {
            const int width = option.fontMetrics.horizontalAdvance(text) + 2 * padding;
            const QRect taken(room.right() - width + 1, room.top() + 4, width, room.height() - 8);
            room.setRight(taken.left() - 7);
            return taken;
        };
        const QString group = toQt(nameOf(run.group));
        const MaybeInt jdk = jdkFeatureVersion(*run.run);
        if (!group.isEmpty()) {
            const QRect pill = takeRight(group, 6);
            const QColor tint =
                colourOf({run.group == RunGroup::Base ? Colour::Role::Muted : Colour::Role::Warning}, palette);
            drawPanel(*painter, pill, blend(base, tint, 0.3), blend(base, tint, 0.3));
            painter->setPen(palette.color(QPalette::Text));
            painter->drawText(pill, Qt::AlignCenter, group);
        } else if (const QString version = jdk ? QString("JDK %1").arg(*jdk) : QString();
                   option.fontMetrics.horizontalAdvance(toQt(run.label) + "  " + version) < room.width()) {
            painter->setPen(palette.color(QPalette::PlaceholderText));
            painter->drawText(takeRight(version, 1), Qt::AlignCenter, version);
        }
        painter->setPen(palette.color(QPalette::Text));
        painter->drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                          option.fontMetrics.elidedText(toQt(run.label), Qt::ElideMiddle, room.width()));
    }

private:
    const Workspace& m_workspace;
    const RunList& m_list;
};

} // namespace

RunList::RunList(Workspace& workspace) : m_workspace(workspace) {
    setObjectName("runs");
    setAccessibleName("Runs");
    setFrameShape(NoFrame);
    setItemDelegate(new RunDelegate(workspace, this));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked);
    setDragDropMode(InternalMove);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addRunActions();
    connect(&workspace, &Workspace::changed, this, &RunList::follow);
    connect(this, &QListWidget::currentRowChanged, this, [this](int row) {
        if (!m_following && row >= 0) {
            m_workspace.setCurrentRun(m_shown[row]);
        }
    });
    connect(this, &QListWidget::itemChanged, this, [this](QListWidgetItem* item) {
        if (!m_following) {
            m_workspace.setLabel(m_shown[row(item)], item->text().trimmed().toStdString());
            // The label may have been refused.
            follow(Aspect::Runs);
        }
    });
    follow(Aspect::Runs);
}

void RunList::addRunActions() {
    const auto add = [this](const QString& text, const QKeySequence& key, const std::function<void()>& act) {
        addAction(text, key, this, act)->setShortcutContext(Qt::WidgetShortcut);
    };
    const auto separate = [this] { addAction(QString())->setSeparator(true); };
    add("Rename", Qt::Key_F2, [this] { editItem(currentItem()); });
    separate();
    add("Put in the base group", Qt::CTRL | Qt::Key_B,
        [this] { m_workspace.setGroup(selectedRuns(), RunGroup::Base); });
    add("Put in the new group", Qt::CTRL | Qt::Key_N, [this] { m_workspace.setGroup(selectedRuns(), RunGroup::New); });
    add("Take out of its group", Qt::CTRL | Qt::Key_U,
        [this] { m_workspace.setGroup(selectedRuns(), RunGroup::None); });
    separate();
    add("Move up", Qt::ALT | Qt::Key_Up, [this] { stepSelected(-1); });
    add("Move down", Qt::ALT | Qt::Key_Down, [this] { stepSelected(1); });
    separate();
    add("Close selected runs", QKeySequence::Delete, [this] { m_workspace.closeRuns(selectedRuns()); });
}

void RunList::follow(Aspects changed) {
    const QScopedValueRollback following(m_following, true);
    if (changed.testFlag(Aspect::Runs)) {
        showRuns();
    }
    const auto current = std::ranges::find(m_shown, m_workspace.selection().run);
    const int row = static_cast<int>(current - m_shown.begin());
    if (current != m_shown.end() && (row != currentRow() || !selectionModel()->hasSelection()) && state() == NoState) {
        setCurrentRow(row,
                      item(row)->isSelected() ? QItemSelectionModel::NoUpdate : QItemSelectionModel::ClearAndSelect);
    }
}

void RunList::showRuns() {
    const std::vector<LabelledRun>& runs = m_workspace.runs();
    const std::vector<const Run*> selected = selectedRuns();
    m_shown.resize(runs.size());
    while (count() > std::ssize(runs)) {
        delete item(count() - 1);
    }
    for (int row = 0; row < std::ssize(runs); ++row) {
        QListWidgetItem* each = row < count() ? item(row) : new QListWidgetItem(this);
        const LabelledRun& run = runs[row];
        m_shown[row] = run.run.get();
        each->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable | Qt::ItemIsDragEnabled);
        each->setText(toQt(run.label));
        each->setToolTip(plainToolTip(toQt(run.label + '\n' + describeVm(*run.run)).trimmed()));
        each->setData(Qt::AccessibleDescriptionRole, toQt(nameOf(run.group)));
        each->setSelected(std::ranges::find(selected, m_shown[row]) != selected.end());
    }
    viewport()->update();
}

std::vector<const Run*> RunList::selectedRuns() const {
    std::vector<const Run*> runs;
    for (int row = 0; row < count(); ++row) {
        if (item(row)->isSelected()) {
            runs.push_back(m_shown[row]);
        }
    }
    return runs;
}

void RunList::moveSelected(int row) {
    auto position = static_cast<std::size_t>(row);
    for (const Run* run : selectedRuns()) {
        // A run from above leaves a gap, so that the rows below it move up.
        const bool comesFromAbove =
            std::ranges::find(m_shown, run) < m_shown.begin() + static_cast<std::ptrdiff_t>(position);
        m_workspace.moveRun(run, comesFromAbove ? position - 1 : position++);
    }
}

void RunList::stepSelected(int step) {
    if (const std::vector<const Run*> runs = selectedRuns(); !runs.empty()) {
        const auto edge =
            static_cast<int>(std::ranges::find(m_shown, step < 0 ? runs.front() : runs.back()) - m_shown.begin());
        moveSelected(std::clamp(step < 0 ? edge - 1 : edge + 2, 0, count()));
    }
}

void RunList::dropEvent(QDropEvent* event) {
    const QModelIndex below = indexAt(event->position().toPoint() + QPoint(0, rowHeight() / 2));
    // The workspace reorders the runs; any other action would have the view remove rows too.
    event->setDropAction(Qt::IgnoreAction);
    stopAutoScroll();
    setState(NoState);
    moveSelected(below.isValid() ? below.row() : count());
}

} // namespace jitlens
