#include "tables/cell_delegate.h"

#include <jitlens/model/output.h>
#include <jitlens/ui/theme.h>
#include <jitlens/ui/widgets.h>

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>
#include <QTreeView>

namespace jitlens {
namespace {

constexpr int rowPadding = 4;
constexpr int dotWidth = 14;
constexpr int barRoom = 6;

/// Draws text at the left of `room`, cut to fit, and takes its width off the room.
void drawNext(QPainter& painter, QRect& room, const QString& text, const QColor& colour,
              Qt::TextElideMode elide = Qt::ElideRight) {
    const QString shown = painter.fontMetrics().elidedText(text, elide, room.width());
    painter.setPen(colour);
    painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine, shown);
    room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(shown));
}

/// "(int, …)" in place of as many parameters as do not fit. `text` ends with their list.
QString withFewerParameters(const QString& text, const QFontMetrics& metrics, int room) {
    const qsizetype opening = text.indexOf('(');
    QString shown = text;
    for (qsizetype end = text.size(); end > opening + 2 && metrics.horizontalAdvance(shown) > room;) {
        const qsizetype comma = text.lastIndexOf(", ", end - 3);
        end = comma > opening ? comma + 2 : opening + 1;
        shown = text.left(end) + "…)";
    }
    return shown;
}

/// What is left of a plain text in this room, before any letter of it is cut.
QString essenceOf(const QString& text, ColumnStyle style, const QFontMetrics& metrics, int room) {
    const auto fits = [&](const QString& shown) { return metrics.horizontalAdvance(shown) <= room; };
    const QString name = text.section('(', 0, 0);
    if (fits(text)) {
        return text;
    }
    if (style == ColumnStyle::Verdict && text.contains(": ")) {
        // The dot still gives the verdict.
        return text.section(": ", 1);
    }
    if (name.contains(' ')) {
        return text;
    }
    if (text.endsWith(')')) {
        const QString shown = withFewerParameters(text, metrics, room);
        return fits(shown) ? shown : name;
    }
    // Packages start alike.
    QString shown = text;
    for (int dropped = 1; dropped < text.count('.') && !fits(shown); ++dropped) {
        shown = "…" + text.section('.', dropped);
    }
    return shown;
}

void drawMethod(QPainter& painter, QRect room, const QString& text, const QPalette& palette, bool asLink) {
    const MethodNameParts parts = splitMethodName(text);
    const QColor muted = palette.color(QPalette::PlaceholderText);
    drawNext(painter, room, parts.name, palette.color(asLink ? QPalette::Link : QPalette::Text), Qt::ElideLeft);
    const QString parameters = withFewerParameters(parts.parameters, painter.fontMetrics(), room.width());
    if (painter.fontMetrics().horizontalAdvance(parameters) > room.width()) {
        return;
    }
    drawNext(painter, room, parameters, muted);
    room.setLeft(room.left() + 10);
    if (painter.fontMetrics().horizontalAdvance(parts.package) < room.width()) {
        drawNext(painter, room, parts.package, blend(muted, palette.color(QPalette::Base), 0.2));
    }
}

void drawDot(QPainter& painter, QRect& room, const QColor& colour) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(QPointF(room.left() + 4, room.center().y() + 1), 4, 4);
    room.setLeft(room.left() + dotWidth);
}

void drawBar(QPainter& painter, const QRect& cell, double share, QColor colour) {
    QRectF bar = QRectF(cell).adjusted(3, 3, -3, -3);
    bar.setWidth(bar.width() * std::min(share, 1.0));
    if (bar.width() < 1.5) {
        return;
    }
    colour.setAlphaF(0.22F);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(bar, 3, 3);
}

Colour dotColour(const Cell& cell, ColumnStyle style) {
    if (style == ColumnStyle::Tier && cell.number()) {
        return {Colour::Role::Tier, static_cast<int>(*cell.number())};
    }
    for (const Verdict verdict :
         {Verdict::Inlined, Verdict::Refused, Verdict::Intrinsic, Verdict::Virtual, Verdict::Postponed}) {
        if (cell.text().starts_with(nameOf(verdict))) {
            return Colour::of(verdict);
        }
    }
    return {cell.text() == "worse"    ? Colour::Role::Bad
            : cell.text() == "better" ? Colour::Role::Good
                                      : Colour::Role::Muted};
}

bool hasDot(ColumnStyle style) {
    return style == ColumnStyle::Tier || style == ColumnStyle::Verdict;
}

} // namespace

MethodNameParts splitMethodName(const QString& full) {
    const QString qualified = full.section('(', 0, 0);
    // Text around a name, as in "@12 a.B.c", is no package.
    const QString package = qualified.contains(' ') ? QString() : qualified.section('.', 0, -3);
    const bool hasPackage = qualified.count('.') >= 2 && !package.isEmpty();
    return {hasPackage ? qualified.mid(package.size() + 1) : qualified, full.mid(qualified.size()),
            hasPackage ? package : QString()};
}

CellDelegate::CellDelegate(const TableModel& model, QTreeView* view)
    : QStyledItemDelegate(view), m_model(model), m_view(view) {}

bool CellDelegate::wraps(const QModelIndex& index) const {
    return m_model.column(index.column()).style == ColumnStyle::Prose && !m_view->uniformRowHeights();
}

QFont CellDelegate::fontOf(const QModelIndex& index) const {
    // Sentences that open a row of several columns are its headline.
    QFont font = m_view->font();
    if (wraps(index) && index.column() == m_view->treePosition() && !m_view->isHeaderHidden()) {
        font.setWeight(QFont::DemiBold);
    }
    return font;
}

int CellDelegate::indentOf(const QModelIndex& index) const {
    const bool indented = m_model.isTree() && index.column() == m_view->treePosition();
    return indented ? m_view->indentation() * (m_model.depthOf(TableModel::rowOf(index)) + 1) : 0;
}

int CellDelegate::naturalWidth(const QModelIndex& index) const {
    const ColumnStyle style = m_model.column(index.column()).style;
    QString text = index.data().toString();
    if (style == ColumnStyle::Method) {
        text = splitMethodName(text).name + "(…)";
    }
    return m_view->fontMetrics().horizontalAdvance(text) + 2 * padding + 2 + indentOf(index) +
           (hasDot(style) ? dotWidth : 0) + (style == ColumnStyle::Cost ? barRoom : 0);
}

bool CellDelegate::isOnLink(const QModelIndex& index, const QPoint& position) const {
    if (!index.isValid() || m_model.column(index.column()).style != ColumnStyle::Method || !m_model.placeOf(index)) {
        return false;
    }
    const int offset = position.x() - m_view->visualRect(index).left() - padding;
    return offset >= 0 &&
           offset <= m_view->fontMetrics().horizontalAdvance(splitMethodName(index.data().toString()).name);
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const Column& column = m_model.column(index.column());
    const Cell cell = m_model.cell(index);
    const QString text = toQt(jitlens::displayText(cell, column.unit));
    const QPalette& palette = option.palette;
    const QColor ink = palette.color(cell.recorded() ? QPalette::Text : QPalette::PlaceholderText);
    QRect room = option.rect.adjusted(padding, 0, -padding, 0);
    if (!m_view->uniformRowHeights()) {
        room.setHeight(option.fontMetrics.height() + 2 * rowPadding);
    }

    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setFont(fontOf(index));
    if (column.style == ColumnStyle::Cost && cell.number() && m_model.largest(index.column()) > 0) {
        drawBar(*painter, room.adjusted(-padding, 0, padding, 0),
                std::abs(*cell.number()) / m_model.largest(index.column()), colourOf({}, palette));
    } else if (hasDot(column.style) && cell.recorded()) {
        drawDot(*painter, room, colourOf(dotColour(cell, column.style), palette));
    }
    painter->setPen(ink);
    if (column.style == ColumnStyle::Method && cell.recorded()) {
        drawMethod(*painter, room, toQt(printable(cell.text())), palette, m_marksLinks && m_model.placeOf(index));
    } else if (wraps(index)) {
        painter->drawText(option.rect.adjusted(padding, rowPadding, -padding, 0), Qt::TextWordWrap,
                          withWholeFlags(text, painter->fontMetrics(), room.width()));
    } else if (m_model.holdsNumbers(index.column())) {
        painter->drawText(room, Qt::AlignVCenter | Qt::AlignRight | Qt::TextSingleLine,
                          option.fontMetrics.elidedText(text, Qt::ElideRight, room.width() + 1));
    } else {
        const QString shown = essenceOf(text, column.style, option.fontMetrics, room.width());
        // Long names often differ only at their ends.
        drawNext(*painter, room, shown, ink, shown.contains(' ') ? Qt::ElideRight : Qt::ElideMiddle);
    }
    painter->restore();
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const int width = m_view->columnWidth(index.column());
    int height = option.fontMetrics.height();
    if (wraps(index) && !m_view->isColumnHidden(index.column())) {
        const QRect room(0, 0, std::max(1, width - 2 * padding - indentOf(index)), 0);
        const QFontMetrics metrics(fontOf(index));
        const QString text = withWholeFlags(index.data().toString(), metrics, room.width());
        height = std::max(height, metrics.boundingRect(room, Qt::TextWordWrap, text).height());
    }
    return {width, height + 2 * rowPadding};
}

bool CellDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                             const QModelIndex& index) {
    const bool isShortened = index.isValid() && !wraps(index) &&
                             (m_model.column(index.column()).style == ColumnStyle::Method ||
                              naturalWidth(index) - indentOf(index) > option.rect.width() + 2);
    const QString tip = (isShortened ? index.data().toString() + '\n' : "") + index.data(Qt::WhatsThisRole).toString();
    QToolTip::showText(event->globalPos(), plainToolTip(tip.trimmed()), view);
    return true;
}

} // namespace jitlens
