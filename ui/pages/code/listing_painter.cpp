#include "listing_painter.h"

#include <jitlens/ui/theme.h>

#include <QPainter>
#include <QStyleOption>
#include <QTextLayout>

namespace jitlens {
namespace {

constexpr int markerWidth = 3;
constexpr int textGap = 6;

QColor dimmed(const QColor& colour, const QPalette& palette, double share) {
    return blend(colour, palette.color(QPalette::Base), share);
}

QColor tokenColour(Token token, const QPalette& palette) {
    const bool dark = isDark(palette);
    switch (token) {
    case Token::Text: return {dark ? 0x8fd19eU : 0x1a7340U};
    case Token::Keyword: return {dark ? 0xc9a5f5U : 0x7a35b8U};
    case Token::Number: return {dark ? 0xf0b074U : 0xa34d00U};
    case Token::Name: return {dark ? 0x6fcfdbU : 0x0b6a7cU};
    case Token::Link: return {dark ? 0x7db8f5U : 0x145fb0U};
    case Token::Comment: break;
    }
    return dimmed(palette.color(QPalette::Text), palette, 0.42);
}

QList<QTextLayout::FormatRange> formatsOf(const ListingRow& row, const QPalette& palette, double fade) {
    QList<QTextLayout::FormatRange> formats;
    for (const TokenSpan& span : row.spans) {
        QTextCharFormat format;
        format.setForeground(dimmed(tokenColour(span.token, palette), palette, fade));
        format.setFontUnderline(span.token == Token::Link);
        formats.append({span.start, span.length, format});
    }
    return formats;
}

} // namespace

ListingPainter::ListingPainter(const QFont& codeFont, const QFont& noteFont, std::span<const ListingRow> rows)
    : m_codeFont(codeFont), m_noteFont(noteFont), m_characterWidth(QFontMetricsF(m_codeFont).horizontalAdvance('0')) {
    qsizetype gutterLength = 2;
    qsizetype textLength = 0;
    for (const ListingRow& row : rows) {
        gutterLength = std::max(gutterLength, row.gutter.size());
        textLength = std::max(textLength, row.indent + row.text.size());
    }
    m_marginWidth = qCeil(static_cast<double>(gutterLength) * m_characterWidth) + textGap + markerWidth;
    m_rowSize = {m_marginWidth + 2 * textGap + qCeil(static_cast<double>(textLength) * m_characterWidth),
                 std::max(QFontMetrics(m_codeFont).height(), QFontMetrics(m_noteFont).height()) + 3};
}

QFont ListingPainter::fontOf(const ListingRow& row) const {
    QFont font = row.kind == ListingRow::Kind::Note ? m_noteFont : m_codeFont;
    font.setBold(row.kind == ListingRow::Kind::Heading);
    return font;
}

int ListingPainter::textLeft(const ListingRow& row) const {
    return m_marginWidth + textGap + qRound(row.indent * m_characterWidth);
}

int ListingPainter::widthOf(const ListingRow& row) const {
    return QFontMetrics(fontOf(row)).horizontalAdvance(row.text);
}

QRect ListingPainter::linkRect(const QRect& rowRect, const ListingRow& row) const {
    const auto link = std::ranges::find(row.spans, Token::Link, &TokenSpan::token);
    if (link == row.spans.end()) {
        return {};
    }
    const QFontMetrics metrics(fontOf(row));
    return {rowRect.left() + textLeft(row) + metrics.horizontalAdvance(row.text.left(link->start)), rowRect.top(),
            metrics.horizontalAdvance(row.text.mid(link->start, link->length)), rowRect.height()};
}

void ListingPainter::paint(QPainter& painter, const QStyleOptionViewItem& option, const ListingRow& row) const {
    const QPalette& palette = option.palette;
    painter.save();
    if (option.state.testFlag(QStyle::State_Selected)) {
        const double fade = option.state.testFlag(QStyle::State_HasFocus) ? 0.7 : 0.84;
        painter.fillRect(option.rect, dimmed(colourOf({Colour::Role::Accent}, palette), palette, fade));
    }
    if (row.kind == ListingRow::Kind::Note) {
        const QRectF chip(option.rect.left() + textLeft(row) - textGap, option.rect.top() + 1,
                          widthOf(row) + 2 * textGap, option.rect.height() - 2);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(dimmed(colourOf(*row.colour, palette), palette, isDark(palette) ? 0.72 : 0.8));
        painter.drawRoundedRect(chip, 4, 4);
    }
    paintText(painter, option, row);
    paintMargin(painter, option, row);
    painter.restore();
}

void ListingPainter::paintText(QPainter& painter, const QStyleOptionViewItem& option, const ListingRow& row) const {
    const QPalette& palette = option.palette;
    const double fade = row.kind == ListingRow::Kind::Context ? 0.28 : 0;
    QTextLayout layout(row.text, fontOf(row), painter.device());
    layout.setFormats(formatsOf(row, palette, fade));
    layout.beginLayout();
    const QTextLine line = layout.createLine();
    layout.endLayout();
    painter.setPen(row.kind == ListingRow::Kind::Comment ? tokenColour(Token::Comment, palette)
                                                         : dimmed(palette.color(QPalette::Text), palette, fade));
    layout.draw(&painter, QPointF(option.rect.left() + textLeft(row),
                                  option.rect.top() + qRound((option.rect.height() - line.height()) / 2)));
}

void ListingPainter::paintMargin(QPainter& painter, const QStyleOptionViewItem& option, const ListingRow& row) const {
    const QPalette& palette = option.palette;
    const QRect margin(0, option.rect.top(), m_marginWidth, option.rect.height());
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    painter.fillRect(margin, palette.color(QPalette::Base));
    painter.setFont(m_codeFont);
    painter.setPen(dimmed(palette.color(QPalette::Text), palette, selected ? 0 : 0.5));
    painter.drawText(margin.adjusted(0, 0, -textGap - markerWidth + 1, 0), Qt::AlignRight | Qt::AlignVCenter,
                     row.gutter);
    if (row.colour) {
        painter.fillRect(margin.adjusted(m_marginWidth - markerWidth, 0, 0, 0), colourOf(*row.colour, palette));
    }
}

} // namespace jitlens
