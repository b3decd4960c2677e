#include "tables/row_view.h"

#include <jitlens/ui/theme.h>
#include <jitlens/ui/widgets.h>

#include <QHeaderView>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

namespace jitlens {
namespace {

// Rows of differing heights, and expanded rows, cost the view time for each row whether it is in sight or not.
constexpr std::size_t mostWrappedRows = 400;
constexpr std::size_t mostExpandedRows = 5000;

} // namespace

RowView::RowView(TableModel& model, const QString& name, const TablePane::Options& options)
    : m_model(model), m_options(options), m_delegate(new CellDelegate(model, this)),
      m_columns(*this, model, *m_delegate, name, options.columns) {
    setModel(&model);
    setItemDelegate(m_delegate);
    m_delegate->setLinksAreMarked(options.lead == TablePane::Lead::OnLink);
    setFrameShape(NoFrame);
    setIndentation(14);
    setUniformRowHeights(true);
    setSelectionMode(ExtendedSelection);
    setAllColumnsShowFocus(true);
    setExpandsOnDoubleClick(false);
    setMouseTracking(true);
    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    header()->setSectionsClickable(true);
    header()->setTextElideMode(Qt::ElideRight);
    if (options.topRows > 0) {
        // The title of its card says what a list of one column holds.
        setHeaderHidden(options.columns.size() == 1);
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        connect(this, &QTreeView::expanded, this, &RowView::fitRows);
        connect(this, &QTreeView::collapsed, this, &RowView::fitRows);
    }
    connect(header(), &QHeaderView::sectionClicked, this, &RowView::sortByHeader);
    connect(header(), &QHeaderView::sectionResized, this, [this] {
        if (!uniformRowHeights()) {
            scheduleDelayedItemsLayout();
        }
    });
}

void RowView::showRows() {
    const std::size_t rows = m_model.isTree() ? m_model.shownRowCount() : static_cast<std::size_t>(m_model.rowCount());
    const auto& all = m_model.table().columns;
    const bool wraps = rows <= mostWrappedRows && std::ranges::count(all, ColumnStyle::Prose, &Column::style) > 0;
    if (wraps == uniformRowHeights()) {
        setUniformRowHeights(!wraps);
        scheduleDelayedItemsLayout();
    }
    setVerticalScrollMode(wraps ? ScrollPerPixel : ScrollPerItem);
    setRootIsDecorated(m_model.isTree());
    header()->setSortIndicatorShown(m_model.sortColumn() >= 0);
    header()->setSortIndicator(m_model.sortColumn(), m_model.sortOrder());
    m_columns.measure();
    expandRows();
    fitRows();
}

void RowView::expandRows() {
    if (!m_model.isTree()) {
        return;
    }
    if (m_model.shownRowCount() <= mostExpandedRows && (m_model.isSearching() || !m_options.expandedLevels)) {
        expandAll();
    } else if (m_options.expandedLevels > 0) {
        expandToDepth(*m_options.expandedLevels - 1);
    }
}

void RowView::fitRows() {
    if (m_options.topRows == 0) {
        return;
    }
    doItemsLayout();
    int height = (isHeaderHidden() ? 0 : header()->sizeHint().height()) + 2 * frameWidth();
    for (QModelIndex index = m_model.index(0, 0); index.isValid(); index = indexBelow(index)) {
        height += rowHeight(index);
    }
    setFixedHeight(height +
                   (header()->length() > viewport()->width() ? horizontalScrollBar()->sizeHint().height() : 0));
}

void RowView::sortBy(std::string key, Qt::SortOrder order) {
    const QModelIndex current = currentIndex();
    m_model.sortBy(std::move(key), order);
    showRows();
    if (current.isValid()) {
        const QSignalBlocker sameRow(selectionModel());
        selectionModel()->setCurrentIndex(m_model.indexOf(TableModel::rowOf(current), treePosition()),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
    scrollToTop();
}

void RowView::sortByHeader(int section) {
    // The largest numbers come first; a third click returns to the table's own order.
    const Qt::SortOrder first = m_model.holdsNumbers(section) ? Qt::DescendingOrder : Qt::AscendingOrder;
    if (section != m_model.sortColumn()) {
        sortBy(m_model.column(section).key, first);
    } else if (m_model.sortOrder() == first) {
        sortBy(m_model.column(section).key, first == Qt::AscendingOrder ? Qt::DescendingOrder : Qt::AscendingOrder);
    } else {
        sortBy({}, Qt::AscendingOrder);
    }
}

void RowView::makeCurrent(std::size_t row) {
    const QModelIndex index = m_model.indexOf(row, treePosition());
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    scrollTo(index, viewport()->rect().intersects(visualRect(index)) ? EnsureVisible : PositionAtCenter);
}

std::vector<int> RowView::shownSections() const {
    std::vector<int> sections(m_model.columnCount());
    std::iota(sections.begin(), sections.end(), 0);
    std::erase_if(sections, [this](int section) { return isColumnHidden(section); });
    return sections;
}

void RowView::stepColumn(int step) {
    const QModelIndex row = currentIndex();
    if (!row.isValid()) {
        return;
    }
    const std::vector<int> shown = shownSections();
    const std::ptrdiff_t next = std::ranges::lower_bound(shown, row.column()) - shown.begin() + step;
    const QModelIndex cell = row.siblingAtColumn(shown[std::clamp<std::ptrdiff_t>(next, 0, std::ssize(shown) - 1)]);
    selectionModel()->setCurrentIndex(cell, QItemSelectionModel::NoUpdate);
    scrollTo(cell);
    m_marksColumn = true;
    viewport()->update();
}

void RowView::resizeColumn(int step) {
    stepColumn(0);
    if (currentIndex().isValid()) {
        m_columns.widen(currentIndex().column(), step * 2 * fontMetrics().height());
        fitRows();
    }
}

bool RowView::holdsOnlyItsName(const QModelIndex& index) const {
    if (!m_model.isTree() || m_model.depthOf(TableModel::rowOf(index)) == 0) {
        return false;
    }
    for (int section = treePosition() + 1; section < m_model.columnCount(); ++section) {
        if (!isColumnHidden(section) && m_model.cell(index.siblingAtColumn(section)).recorded()) {
            return false;
        }
    }
    return true;
}

void RowView::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const QColor base = palette().color(QPalette::Base);
    const QRect row(0, option.rect.top(), viewport()->width(), option.rect.height());
    const bool isCurrent = hasFocus() && currentIndex().isValid() && currentIndex().internalId() == index.internalId();
    const bool isSelected = selectionModel()->isSelected(index.siblingAtColumn(treePosition()));
    const QColor accent = palette().color(QPalette::Highlight);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    if (isSelected || isCurrent || m_hoveredRow == TableModel::rowOf(index)) {
        painter->setPen(isCurrent ? QPen(blend(base, accent, 0.55)) : QPen(Qt::NoPen));
        painter->setBrush(isSelected ? blend(base, accent, 0.17) : blend(base, palette().color(QPalette::Text), 0.05));
        painter->drawRoundedRect(QRectF(row).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    } else if (!uniformRowHeights()) {
        painter->fillRect(row.adjusted(0, row.height() - 1, 0, 0), blend(base, palette().color(QPalette::Mid), 0.5));
    }
    painter->restore();

    QStyleOptionViewItem cell = option;
    const bool spans = holdsOnlyItsName(index);
    for (int section = 0; section < m_model.columnCount(); ++section) {
        if (isColumnHidden(section) || (spans && section != treePosition())) {
            continue;
        }
        cell.rect = {columnViewportPosition(section), row.top(), spans ? header()->length() : columnWidth(section),
                     row.height()};
        if (isCurrent && m_marksColumn && section == currentIndex().column()) {
            drawPanel(*painter, cell.rect, Qt::transparent, accent, 4);
        }
        if (section == treePosition() && m_model.isTree()) {
            const int indent = indentation() * (m_model.depthOf(TableModel::rowOf(index)) + 1);
            if (indent < cell.rect.width()) {
                drawBranches(painter,
                             {cell.rect.left() + indent - indentation(), row.top(), indentation(), row.height()},
                             index.siblingAtColumn(0));
            }
            cell.rect.setLeft(cell.rect.left() + indent);
        }
        m_delegate->paint(painter, cell, index.siblingAtColumn(section));
    }
}

void RowView::drawBranches(QPainter* painter, const QRect& rect, const QModelIndex& index) const {
    if (!m_model.hasChildren(index)) {
        return;
    }
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->translate(rect.center().x() + 3, rect.top() + std::min(rect.height(), fontMetrics().height() + 8) / 2.0);
    painter->rotate(isExpanded(index) ? 90 : 0);
    painter->setPen(QPen(palette().color(QPalette::PlaceholderText), 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter->drawPolyline(QPolygonF({{-1.7, -3.5}, {1.8, 0}, {-1.7, 3.5}}));
    painter->restore();
}

bool RowView::clickLeads(const QPoint& position) const {
    const QModelIndex index = indexAt(position);
    if (!index.isValid() || !visualRect(index).contains(position)) {
        return false;
    }
    return m_options.lead == TablePane::Lead::OnLink ? m_delegate->isOnLink(index, position) : true;
}

void RowView::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndex().isValid()) {
        emit followed(currentIndex());
    } else {
        QTreeView::keyPressEvent(event);
    }
}

void RowView::mouseMoveEvent(QMouseEvent* event) {
    QTreeView::mouseMoveEvent(event);
    const QModelIndex index = indexAt(event->pos());
    const bool leads = m_options.lead != TablePane::Lead::Never && clickLeads(event->pos()) && m_model.placeOf(index);
    viewport()->setCursor(leads ? Qt::PointingHandCursor : Qt::ArrowCursor);
    const auto hovered = index.isValid() ? std::optional(TableModel::rowOf(index)) : std::nullopt;
    if (hovered != std::exchange(m_hoveredRow, hovered)) {
        viewport()->update();
    }
}

void RowView::mouseReleaseEvent(QMouseEvent* event) {
    QTreeView::mouseReleaseEvent(event);
    const bool isPlainClick = !std::exchange(m_wasDoubleClick, false) && event->button() == Qt::LeftButton &&
                              event->modifiers() == Qt::NoModifier && selectionModel()->selection().size() == 1 &&
                              selectionModel()->selection().front().height() == 1;
    if (isPlainClick && clickLeads(event->pos())) {
        emit followed(indexAt(event->pos()));
    }
}

void RowView::mouseDoubleClickEvent(QMouseEvent* event) {
    m_wasDoubleClick = true;
    const QModelIndex index = indexAt(event->pos());
    if (index.isValid() && visualRect(index).contains(event->pos())) {
        if (!clickLeads(event->pos())) {
            emit followed(index);
        }
    } else {
        QTreeView::mouseDoubleClickEvent(event);
    }
}

void RowView::resizeEvent(QResizeEvent* event) {
    QTreeView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) {
        m_columns.fit();
        fitRows();
    }
}

void RowView::leaveEvent(QEvent* /*event*/) {
    m_hoveredRow.reset();
    viewport()->update();
}

} // namespace jitlens
