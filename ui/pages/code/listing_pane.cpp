#include "listing_pane.h"

#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace jitlens {

ListingPane::ListingPane(const QString& name, const QString& title, const QString& remedy)
    : m_view(new ListingView), m_sentence(new Sentences(QPalette::PlaceholderText)), m_remedy(new QPushButton(remedy)) {
    m_view->setObjectName(name);
    m_view->setAccessibleName(title);
    m_remedy->setObjectName(name + "Remedy");
    m_remedy->hide();

    m_sentence->setAlignment(Qt::AlignLeft | Qt::AlignTop);

    m_sentence->setContentsMargins(6, 0, 6, 2);

    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->addWidget(m_sentence);
    column->addWidget(m_view, 1);
    m_card = new Card(title, content);
    m_card->addControl(m_remedy);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_card);
}

void ListingPane::setListing(const std::shared_ptr<const Listing>& listing, bool offerRemedy) {
    m_bare = listing->rows.empty();
    m_card->setTitle(listing->title);
    m_sentence->setSentences(listing->caveat);
    m_sentence->setVisible(!listing->caveat.isEmpty());
    m_remedy->setVisible(offerRemedy);
    m_view->setVisible(!m_bare);
    m_view->setListing(listing);
    fitSentence();
}

void ListingPane::resizeEvent(QResizeEvent* /*event*/) {
    fitSentence();
}

// A splitter does not ask how high wrapped text is.
void ListingPane::fitSentence() {
    const QMargins card = m_card->layout()->contentsMargins();
    m_sentence->setMinimumHeight(0);
    m_sentence->setMinimumHeight(std::max(0, m_sentence->heightForWidth(width() - card.left() - card.right())));
}

void ListingPane::setReading() {
    m_view->setListing(std::make_shared<Listing>());
    m_sentence->setSentences("Reading…");
    m_sentence->show();
}

void ListingPane::addControl(QWidget* control) {
    m_card->addControl(control);
}

} // namespace jitlens
