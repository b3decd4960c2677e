#include "pages/overview/row_details.h"

#include "tables/row_order.h"

#include <jitlens/ui/widgets.h>

#include <QLabel>
#include <QPainter>
#include <QTextDocument>

namespace jitlens {
namespace {

constexpr int detailsPadding = 12;

} // namespace

RowDetails::RowDetails(std::string headline, std::vector<std::string> sentences)
    : m_headline(std::move(headline)), m_sentences(std::move(sentences)), m_label(new QLabel(this)) {
    m_label->setTextFormat(Qt::RichText);
    m_label->setWordWrap(true);
    m_label->setAlignment(Qt::AlignTop);
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
}

QString RowDetails::markupOf(const Table& table, std::size_t row) const {
    const auto escaped = [&](const std::string& key) {
        return toQt(columnOf(table, key).cell(row).text()).toHtmlEscaped();
    };
    QString markup = "<p style='margin:0; font-weight:600'>" + escaped(m_headline) + "</p>";
    for (const std::string& key : m_sentences) {
        markup += "<p style='margin:8px 0 0'>" + escaped(key) + "</p>";
    }
    return markup;
}

std::string RowDetails::textOf(const Table& table, std::size_t row) const {
    std::string text;
    for (const std::string& key : m_sentences) {
        text.append(columnOf(table, key).cell(row).text()).append("\n");
    }
    return text;
}

void RowDetails::makeRoomFor(const Table& table) {
    m_longest.clear();
    for (std::size_t row = 0; row < table.rowCount; ++row) {
        m_longest = std::ranges::max(m_longest, markupOf(table, row), {}, &QString::size);
    }
    updateGeometry();
}

void RowDetails::setRow(const Table& table, std::size_t row) {
    m_label->setText(markupOf(table, row));
}

int RowDetails::heightForWidth(int width) const {
    QTextDocument text;
    text.setDocumentMargin(0);
    text.setHtml(m_longest);
    text.setTextWidth(width - 2 * detailsPadding);
    // A shorter text may still wrap into one line more.
    return qRound(text.size().height()) + fontMetrics().height() + detailsPadding;
}

void RowDetails::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    drawPanel(painter, rect(), palette().color(QPalette::Window), palette().color(QPalette::Window), 6);
}

void RowDetails::resizeEvent(QResizeEvent* /*event*/) {
    m_label->setGeometry(rect().adjusted(detailsPadding, detailsPadding, -detailsPadding, 0));
}

} // namespace jitlens
