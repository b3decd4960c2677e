#include <jitlens/ui/widgets.h>

#include <QApplication>
#include <QLabel>
#include <QToolButton>

namespace jitlens {

QString inShortLines(const QString& text) {
    constexpr qsizetype longest = 90;
    QStringList lines;
    for (QStringView rest : QStringView(text).split('\n')) {
        while (rest.size() > longest) {
            const qsizetype blank = rest.lastIndexOf(' ', longest);
            lines += rest.first(blank > 0 ? blank : longest).toString();
            rest = rest.sliced(blank > 0 ? blank + 1 : longest);
        }
        lines += rest.toString();
    }
    return lines.join('\n');
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? QString() : "<p style='white-space:pre'>" + inShortLines(text).toHtmlEscaped() + "</p>";
}

QLabel* makeLabel(const QString& text, TextRole role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    if (role == TextRole::Body || role == TextRole::Muted) {
        label->setWordWrap(true);
        label->setForegroundRole(role == TextRole::Muted ? QPalette::PlaceholderText : QPalette::WindowText);
        return label;
    }
    QFont font = QApplication::font();
    font.setWeight(QFont::DemiBold);
    font.setPointSizeF(QFontInfo(font).pointSizeF() * (role == TextRole::Title ? 1.45 : 1.05));
    label->setFont(font);
    return label;
}

QString withWholeFlags(QString text, const QFontMetrics& metrics, int width) {
    const auto heightUpTo = [&](qsizetype end) {
        return metrics.boundingRect(QRect(0, 0, width, 0), Qt::TextWordWrap, text.left(end)).height();
    };
    for (qsizetype blank = text.indexOf(" -"); blank >= 0; blank = text.indexOf(" -", blank + 1)) {
        if (heightUpTo(blank + 2) != heightUpTo(text.indexOf(' ', blank + 1))) {
            text[blank] = '\n';
        }
    }
    return text;
}

Sentences::Sentences(QPalette::ColorRole colour) {
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setForegroundRole(colour);
    setMinimumWidth(1);
}

void Sentences::setSentences(const QString& text) {
    m_sentences = text;
    // Selectable text costs a text editor, which the many that stay empty do without.
    setTextInteractionFlags(text.isEmpty() ? Qt::NoTextInteraction : Qt::TextSelectableByMouse);
    setText(withWholeFlags(text, fontMetrics(), contentsRect().width()));
}

void Sentences::resizeEvent(QResizeEvent* /*event*/) {
    setSentences(m_sentences);
}

QToolButton* makeSignButton(const QString& sign, const QString& meaning) {
    auto* button = new QToolButton;
    button->setText(sign);
    button->setToolTip(meaning);
    button->setAccessibleName(meaning);
    button->setAutoRaise(true);
    return button;
}

} // namespace jitlens
