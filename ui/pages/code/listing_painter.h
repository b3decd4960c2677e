#pragma once

#include "listing.h"

#include <QFont>
#include <QRect>

class QPainter;
class QStyleOptionViewItem;

namespace jitlens {

/// Measures and draws the rows of one listing. The margin stays in place while the code scrolls sideways.
class ListingPainter {
public:
    ListingPainter() = default;
    ListingPainter(const QFont& codeFont, const QFont& noteFont, std::span<const ListingRow> rows);

    QSize rowSize() const { return m_rowSize; }
    QRect linkRect(const QRect& rowRect, const ListingRow& row) const;
    void paint(QPainter& painter, const QStyleOptionViewItem& option, const ListingRow& row) const;

private:
    QFont fontOf(const ListingRow& row) const;
    int textLeft(const ListingRow& row) const;
    int widthOf(const ListingRow& row) const;
    void paintText(QPainter& painter, const QStyleOptionViewItem& option, const ListingRow& row) const;
    void paintMargin(QPainter& painter, const QStyleOptionViewItem& option, const ListingRow& row) const;

    QFont m_codeFont;
    QFont m_noteFont;
    double m_characterWidth = 0;
    int m_marginWidth = 0;
    QSize m_rowSize;
};

} // namespace jitlens
