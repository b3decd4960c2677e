#include "listing_view.h"

#include "listing_painter.h"

#include <jitlens/ui/widgets.h>

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QFontDatabase>
#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace jitlens {

class ListingView::Model : public QAbstractListModel {
public:
    explicit Model(ListingView& view) : QAbstractListModel(&view), m_view(view) {}

    void reset(const std::function<void()>& change) {
        beginResetModel();
        change();
        endResetModel();
    }
    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_view.rows().size());
    }
    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) {
            return {};
        }
        const ListingRow& row = m_view.rows()[index.row()];
        if (role == Qt::DisplayRole) {
            return row.gutter.isEmpty() ? row.text : row.gutter + ": " + row.text;
        }
        return role == Qt::ToolTipRole ? QVariant(plainToolTip(row.toolTip)) : QVariant();
    }

private:
    const ListingView& m_view;
};

class ListingView::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(ListingView& view) : QStyledItemDelegate(&view), m_view(view) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return rowPainter.rowSize();
    }
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        rowPainter.paint(*painter, option, m_view.rows()[index.row()]);
    }

    ListingPainter rowPainter;

private:
    const ListingView& m_view;
};

ListingView::ListingView()
    : m_listing(std::make_shared<Listing>()), m_model(new Model(*this)), m_delegate(new Delegate(*this)) {
    setModel(m_model);
    setItemDelegate(m_delegate);
    setUniformItemSizes(true);
    setSelectionMode(ExtendedSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setFrameShape(NoFrame);
    setMouseTracking(true);
    setMinimumSize(80, 40);
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, [this] { m_revealed = -1; });

    auto* copy = new QAction("Copy", this);
    copy->setShortcut(QKeySequence::Copy);
    copy->setShortcutContext(Qt::WidgetShortcut);
    connect(copy, &QAction::triggered, this, &ListingView::copySelection);
    addAction(copy);
    setContextMenuPolicy(Qt::ActionsContextMenu);
}

void ListingView::setListing(std::shared_ptr<const Listing> listing) {
    const QScopedValueRollback quiet(m_quiet, true);
    m_model->reset([&] { m_listing = std::move(listing); });
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    QFont notes = font();
    notes.setPointSizeF(QFontInfo(notes).pointSizeF() * 0.92);
    fixed.setPointSizeF(notes.pointSizeF());
    m_delegate->rowPainter = ListingPainter(fixed, notes, rows());
    m_revealed = -1;
    doItemsLayout();
    horizontalScrollBar()->setValue(0);
    verticalScrollBar()->setValue(m_listing->firstRow);
}

void ListingView::selectRows(const std::function<bool(const CodePosition&)>& passes) {
    const QScopedValueRollback quiet(m_quiet, true);
    QItemSelection selection;
    int best = -1;
    for (int row = 0; row < std::ssize(rows()); ++row) {
        if (!std::ranges::any_of(rows()[row].positions, passes)) {
            continue;
        }
        const bool extends = !selection.empty() && selection.back().bottom() == row - 1;
        const QModelIndex top = extends ? QModelIndex(selection.takeLast().topLeft()) : m_model->index(row);
        selection.append({top, m_model->index(row)});
        best = best < 0 || rows()[row].weight > rows()[best].weight ? row : best;
    }
    setAutoScroll(false);
    selectionModel()->setCurrentIndex(m_model->index(best), QItemSelectionModel::NoUpdate);
    setAutoScroll(true);
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    reveal(best);
}

/// Unlike scrollTo, it leaves the view alone sideways, and keeps the row above in sight, which a note belongs to.
void ListingView::reveal(int row) {
    m_revealed = row;
    const int shown = viewport()->height() / std::max(m_delegate->rowPainter.rowSize().height(), 1);
    const int top = verticalScrollBar()->value();
    if (row >= 0 && (row <= top || row >= top + shown - 1)) {
        verticalScrollBar()->setValue(row - shown / 2);
    }
}

QRect ListingView::linkRect(int row) const {
    return m_delegate->rowPainter.linkRect(visualRect(m_model->index(row)), rows()[row]);
}

bool ListingView::isOverLink(const QPoint& point) const {
    const QModelIndex index = indexAt(point);
    return index.isValid() && linkRect(index.row()).contains(point);
}

void ListingView::follow(int row) {
    if (const int target = rows()[row].jumpRow; target >= 0) {
        reveal(target);
        selectionModel()->setCurrentIndex(m_model->index(target), QItemSelectionModel::ClearAndSelect);
    } else if (rows()[row].inner) {
        emit steppedIn(rows()[row].inner);
    }
}

void ListingView::copySelection() const {
    QModelIndexList selected = selectedIndexes();
    std::sort(selected.begin(), selected.end());
    QString text;
    for (const QModelIndex& index : selected) {
        text += QString(rows()[index.row()].indent, ' ') + index.data().toString() + '\n';
    }
    QApplication::clipboard()->setText(text);
}

void ListingView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    const int sideways = horizontalScrollBar()->value();
    QListView::currentChanged(current, previous);
    horizontalScrollBar()->setValue(sideways);
    // A view that gains the focus makes its first row current, which is no choice of the user's.
    const bool byFocus = !previous.isValid() && current.row() == 0 && QApplication::mouseButtons() == Qt::NoButton;
    if (!m_quiet && current.isValid() && !byFocus) {
        m_revealed = -1;
        emit picked(rows()[current.row()]);
    }
}

void ListingView::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndex().isValid()) {
        follow(currentIndex().row());
    } else if (event->key() == Qt::Key_Backspace) {
        emit steppedOut();
    } else if (event->matches(QKeySequence::Copy)) {
        copySelection();
    } else {
        QListView::keyPressEvent(event);
    }
}

void ListingView::mousePressEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    const bool plain = event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier;
    m_followedLink = plain && isOverLink(event->pos());
    if (m_followedLink) {
        follow(index.row());
        return;
    }
    {
        const QScopedValueRollback quiet(m_quiet, true);
        setAutoScroll(false);
        QListView::mousePressEvent(event);
        setAutoScroll(true);
    }
    m_revealed = -1;
    if (plain && index.isValid()) {
        emit picked(rows()[index.row()]);
    }
}

void ListingView::mouseMoveEvent(QMouseEvent* event) {
    viewport()->setCursor(isOverLink(event->pos()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (!m_followedLink || event->buttons() == Qt::NoButton) {
        const QScopedValueRollback quiet(m_quiet, true);
        QListView::mouseMoveEvent(event);
    }
}

void ListingView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const QModelIndex index = indexAt(event->pos()); index.isValid() && !std::exchange(m_followedLink, true)) {
        follow(index.row());
    }
}

void ListingView::resizeEvent(QResizeEvent* event) {
    QListView::resizeEvent(event);
    updateGeometries();
    reveal(m_revealed);
}

} // namespace jitlens
