#pragma once

#include <QFontMetricsF>
#include <QPolygonF>
#include <QStringList>
#include <QTransform>

#include <vector>

namespace jitlens {

enum class TextStyle : std::uint8_t { Title, Heading, Body, Quiet };

/// One line of plain text in its place.
struct Label {
    QString text;
    QRectF box;
    TextStyle style = TextStyle::Body;
    double slant = 0;    ///< degrees about the middle of its right end, so that it rises to there
    bool backed = false; ///< hides the lines behind it

    QTransform turn() const;
    QPolygonF outline() const { return turn().map(QPolygonF(box)); }
};

/// A log's text as one line that any format can hold.
QString lineOf(std::string_view text);

/// The fonts of a chart. Their sizes are in pixels and unhinted, so one layout fits every device and scale.
class Typography {
public:
    Typography(const QFont& family, int pixelSize);

    const QFont& font(TextStyle style) const { return m_fonts[static_cast<std::size_t>(style)]; }
    const QFontMetricsF& metrics(TextStyle style) const { return m_metrics[static_cast<std::size_t>(style)]; }
    double width(const QString& text, TextStyle style = TextStyle::Body) const;
    double height(TextStyle style = TextStyle::Body) const { return std::ceil(metrics(style).height()); }

    /// At the origin, shortened in its middle to fit.
    Label label(const QString& text, TextStyle style, double room = 1e6) const;
    /// Broken at spaces. The last line is shortened if they do not suffice.
    std::vector<Label> wrapped(const QString& text, TextStyle style, double room, std::size_t mostLines) const;

private:
    std::vector<QFont> m_fonts;
    std::vector<QFontMetricsF> m_metrics;
};

/// The same from the window and from a command, whatever the desktop's font is.
Typography exportTypography();

} // namespace jitlens
