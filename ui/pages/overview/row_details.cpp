#include "pages/overview/row_details.h"

#include "tables/row_order.h"

#include <jitlens/ui/widgets.h>

#include <QPainter>

namespace jitlens {
namespace {

constexpr int detailsPadding = 12;
constexpr int belowHeadline = 8;

int wrappedHeight(const QWidget& label, const QString& text, int width) {
    return label.fontMetrics().boundingRect(QRect(0, 0, width, 0), Qt::TextWordWrap, text).height();
}

} // namespace

RowDetails::RowDetails(std::string headline, std::vector<std::string> sentences)
    : m_headline(std::move(headline)), m_sentences(std::move(sentences)), m_headlineLabel(new Sentences),
      m_sentencesLabel(new Sentences) {
    for (Sentences* label : {m_headlineLabel, m_sentencesLabel}) {
        label->setParent(this);
        label->setAlignment(Qt::AlignTop);
    }
    QFont strong = font();
    strong.setWeight(QFont::DemiBold);
    m_headlineLabel->setFont(strong);
}

RowDetails::Texts RowDetails::textsOf(const Table& table, std::size_t row) const {
    QStringList sentences;
    for (const std::string& key : m_sentences) {
        sentences += toQt(columnOf(table, key).cell(row).text());
    }
    return {toQt(columnOf(table, m_headline).cell(row).text()), sentences.join("\n\n")};
}

std::string RowDetails::textOf(const Table& table, std::size_t row) const {
    return textsOf(table, row).sentences.toStdString();
}

void RowDetails::makeRoomFor(const Table& table) {
    m_longest = {};
    for (std::size_t row = 0; row < table.rowCount; ++row) {
        m_longest = std::ranges::max(m_longest, textsOf(table, row), {},
                                     [](const Texts& texts) { return texts.headline.size() + texts.sentences.size(); });
    }
    updateGeometry();
}

void RowDetails::setRow(const Table& table, std::size_t row) {
    const Texts texts = textsOf(table, row);
    m_headlineLabel->setSentences(texts.headline);
    m_sentencesLabel->setSentences(texts.sentences);
    placeLabels();
}

int RowDetails::heightForWidth(int width) const {
    const int room = width - 2 * detailsPadding;
    // A shorter text may still wrap into one line more.
    return detailsPadding + wrappedHeight(*m_headlineLabel, m_longest.headline, room) + belowHeadline +
           wrappedHeight(*m_sentencesLabel, m_longest.sentences, room) + fontMetrics().height() + detailsPadding / 2;
}

void RowDetails::placeLabels() {
    const QRect room = rect().adjusted(detailsPadding, detailsPadding, -detailsPadding, 0);
    m_headlineLabel->setGeometry(room);
    const int taken = m_headlineLabel->heightForWidth(room.width());
    m_sentencesLabel->setGeometry(room.adjusted(0, taken + belowHeadline, 0, 0));
}

void RowDetails::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    drawPanel(painter, rect(), palette().color(QPalette::Window), palette().color(QPalette::Window), 6);
}

void RowDetails::resizeEvent(QResizeEvent* /*event*/) {
    placeLabels();
}

} // namespace jitlens
