#pragma once

#include "listing_view.h"

class QPushButton;

namespace jitlens {

class Card;
class Sentences;

/// A listing under its title, with one sentence on what is missing and a button that helps.
class ListingPane : public QWidget {
public:
    /// `name` is the view's object name.
    ListingPane(const QString& name, const QString& title, const QString& remedy);

    void setListing(const std::shared_ptr<const Listing>& listing, bool offerRemedy);
    void setReading();
    void addControl(QWidget* control);
    /// Whether it has no rows, and so needs room for a sentence only.
    bool isBare() const { return m_bare; }

    ListingView& view() const { return *m_view; }
    QPushButton& remedy() const { return *m_remedy; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitSentence();

    ListingView* m_view;
    Sentences* m_sentence;
    QPushButton* m_remedy;
    Card* m_card = nullptr;
    bool m_bare = false;
};

} // namespace jitlens
