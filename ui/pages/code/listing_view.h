#pragma once

#include "listing.h"

#include <QListView>

namespace jitlens {

/// Rows of code with a margin. Only the rows on show are laid out, so a listing of any length appears at once.
class ListingView : public QListView {
    Q_OBJECT

public:
    ListingView();

    void setListing(std::shared_ptr<const Listing> listing);
    const std::vector<ListingRow>& rows() const { return m_listing->rows; }

    /// Selects the rows with a position that passes, and scrolls to them. It emits nothing.
    void selectRows(const std::function<bool(const CodePosition&)>& passes);
    /// Where a row's link is drawn in the viewport; empty if it has none.
    QRect linkRect(int row) const;

signals:
    /// The user moved to a row.
    void picked(const jitlens::ListingRow& row);
    void steppedIn(jitlens::CallSiteId frame);
    void steppedOut();

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    class Model;
    class Delegate;

    void follow(int row);
    void copySelection() const;
    bool isOverLink(const QPoint& point) const;
    void reveal(int row);

    std::shared_ptr<const Listing> m_listing;
    Model* m_model;
    Delegate* m_delegate;
    int m_revealed = -1; ///< kept in view while the panes find their sizes, until the user scrolls
    bool m_quiet = false;
    bool m_followedLink = false;
};

} // namespace jitlens
