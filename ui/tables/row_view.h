#pragma once

#include "tables/column_layout.h"

#include <jitlens/ui/table_pane.h>

#include <QTreeView>

namespace jitlens {

/// The view inside a TablePane: its look, its sorting, and which clicks and keys lead somewhere.
class RowView : public QTreeView {
    Q_OBJECT

public:
    RowView(TableModel& model, const QString& name, const TablePane::Options& options);

    /// To be called after the model has a new table or search.
    void showRows();

    void makeCurrent(std::size_t row);
    std::vector<int> shownSections() const;
    /// Makes the next (1) or previous (-1) cell of the current row the current one, and marks it.
    void stepColumn(int step);
    /// Makes the column of the current cell a step wider (1) or narrower (-1).
    void resizeColumn(int step);
    ColumnLayout& columns() { return m_columns; }

signals:
    void followed(const QModelIndex& index);

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void drawBranches(QPainter* painter, const QRect& rect, const QModelIndex& index) const override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    /// Such a nested row gives its name the whole width.
    bool holdsOnlyItsName(const QModelIndex& index) const;
    bool clickLeads(const QPoint& position) const;
    void sortBy(std::string key, Qt::SortOrder order);
    void sortByHeader(int section);
    void expandRows();
    void fitRows();

    TableModel& m_model;
    TablePane::Options m_options;
    CellDelegate* m_delegate;
    ColumnLayout m_columns;
    std::optional<std::size_t> m_hoveredRow;
    bool m_marksColumn = false;
    bool m_wasDoubleClick = false;
};

} // namespace jitlens
