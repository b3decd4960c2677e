#include "charts/typography.h"

#include <jitlens/model/output.h>
#include <jitlens/ui/widgets.h>

#include <QTransform>

namespace jitlens {

QTransform Label::turn() const {
    const QPointF pivot(box.right(), box.center().y());
    return QTransform().translate(pivot.x(), pivot.y()).rotate(-slant).translate(-pivot.x(), -pivot.y());
}

QString lineOf(std::string_view text) {
    // More than any chart has room for; measuring it all would only cost time.
    constexpr std::size_t longest = 2000;
    QString line = toQt(printable(text.substr(0, longest)));
    for (QChar& character : line) {
        const bool breaksXml = character.unicode() >= 0xfffe;
        character = breaksXml ? QChar(QChar::ReplacementCharacter) : character;
    }
    return line;
}

Typography::Typography(const QFont& family, int pixelSize) {
    for (const TextStyle style : {TextStyle::Title, TextStyle::Heading, TextStyle::Body, TextStyle::Quiet}) {
        QFont font = family;
        font.setPixelSize(style == TextStyle::Title ? pixelSize + 2 : pixelSize);
        font.setBold(style <= TextStyle::Heading);
        font.setHintingPreference(QFont::PreferNoHinting);
        font.setStyleStrategy(QFont::PreferNoShaping); // it is slow, and its ligatures change a log's text
        m_fonts.push_back(font);
        m_metrics.emplace_back(font);
    }
}

double Typography::width(const QString& text, TextStyle style) const {
    return metrics(style).horizontalAdvance(text);
}

Label Typography::label(const QString& text, TextStyle style, double room) const {
    Label label{text, QRectF(0, 0, width(text, style), height(style)), style};
    if (label.box.width() > room) {
        label.text = metrics(style).elidedText(text, Qt::ElideMiddle, std::max(room - 1, 0.0));
        label.box.setWidth(width(label.text, style));
    }
    return label;
}

std::vector<Label> Typography::wrapped(const QString& text, TextStyle style, double room, std::size_t mostLines) const {
    QStringList lines;
    for (const QString& word : text.split(' ', Qt::SkipEmptyParts)) {
        const bool isLast = static_cast<std::size_t>(lines.size()) == mostLines;
        if (!lines.empty() && (isLast || width(lines.back() + ' ' + word, style) <= room)) {
            lines.back() += ' ' + word;
        } else {
            lines.push_back(word);
        }
    }
    std::vector<Label> labels;
    for (const QString& line : lines) {
        labels.push_back(label(line, style, room));
    }
    return labels;
}

Typography exportTypography() {
    return {QFont(QStringList{"Inter", "Sans Serif"}), 12};
}

} // namespace jitlens
