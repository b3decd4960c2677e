#pragma once

#include "tables/cell_delegate.h"

#include <QVariantMap>

class QMenu;

namespace jitlens {

/// Which columns of a view show, and how wide. It fits them to the view, and remembers what the user changes.
class ColumnLayout {
public:
    /// `defaultKeys` are the columns that show at first; none means all.
    ColumnLayout(QTreeView& view, const TableModel& model, const CellDelegate& delegate, const QString& name,
                 std::vector<std::string> defaultKeys);

    /// For a new table: hides and shows columns, and measures a sample of their cells.
    void measure();
    /// Shares the view's width among the columns.
    void fit();
    /// As if the user had dragged the column's edge. The others give way.
    void widen(int section, int pixels);
    void addChoices(QMenu& menu);

private:
    bool isShown(int section) const;
    int sampledWidth(int section) const;
    /// Takes up to `missing` pixels from the widest of these columns, so that short texts stay whole. Returns how many.
    int shorten(std::vector<int>& widths, const std::vector<int>& sections, int missing) const;
    QString keyOf(int section) const;
    void remember() const;

    QTreeView& m_view;
    const TableModel& m_model;
    const CellDelegate& m_delegate;
    QString m_settingsKey;
    std::vector<std::string> m_defaultKeys;
    QVariantMap m_chosenWidths;
    QVariantMap m_chosenVisibility;
    std::vector<int> m_naturalWidths; ///< 0 for a hidden column
    bool m_adjusting = false;
};

} // namespace jitlens
