#pragma once

#include "tables/table_model.h"

#include <QStyledItemDelegate>

class QTreeView;

namespace jitlens {

/// A full method name in the order in which it is shown, and shortened from the end.
struct MethodNameParts {
    QString name; ///< "HashMap.put"
    QString parameters;
    QString package;
};

MethodNameParts splitMethodName(const QString& full);

/// Draws the cells of a TableModel in the style of their column.
class CellDelegate : public QStyledItemDelegate {
public:
    static constexpr int padding = 7;

    CellDelegate(const TableModel& model, QTreeView* view);

    /// The width at which nothing that matters is cut off or wrapped.
    int naturalWidth(const QModelIndex& index) const;
    /// Whether a position in the viewport is on the name of a method that leads somewhere.
    bool isOnLink(const QModelIndex& index, const QPoint& position) const;
    void setLinksAreMarked(bool marked) { m_marksLinks = marked; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;

private:
    bool wraps(const QModelIndex& index) const;
    QFont fontOf(const QModelIndex& index) const;
    int indentOf(const QModelIndex& index) const;

    const TableModel& m_model;
    QTreeView* m_view;
    bool m_marksLinks = false;
};

} // namespace jitlens
