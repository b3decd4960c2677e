#pragma once

#include <jitlens/ui/workspace.h>

#include <QWidget>

namespace jitlens {

/// A page of the window, or a tab within one. It does no work while it is hidden, and keeps the runs that it shows
/// alive, so its tables and charts may point into them. A hidden page is made anew after one of its runs is closed.
class Page : public QWidget {
    Q_OBJECT

public:
    /// `name` is the one that --page takes, and the object's name. `shows` are the aspects that call for a refresh.
    Page(Workspace& workspace, const QString& name, QString title, Aspects shows);

    const QString& title() const { return m_title; }
    /// Whether the run has anything for this page. Must be quick.
    virtual bool canShow(const Run& run) const;
    /// Whether the page is offered: by default, if it can show any open run.
    virtual bool isAvailable() const;
    /// Whether the page can turn to its tab of this name for the current run.
    virtual bool offersTab(const QString& name) const;
    bool holdsClosedRun() const;

protected:
    /// Makes the widgets, when the page is first shown.
    virtual void build() = 0;
    /// Fills the widgets. There is always a current run, but it may be one that the page cannot show.
    virtual void refresh() = 0;
    /// Asks for a refresh after a change in one of the page's own controls.
    void invalidate();

    Workspace& workspace() const { return m_workspace; }
    /// The current run.
    const Run& run() const { return *m_workspace.selection().run; }

    void showEvent(QShowEvent* event) override;

private:
    void refreshIfStale();
    void refreshSoon();
    void releaseClosedRuns();
    bool isStale() const;

    Workspace& m_workspace;
    QString m_title;
    Aspects m_shows;
    std::optional<std::uint64_t> m_shownRevision;
    std::vector<RunPtr> m_heldRuns;
    bool m_built = false;
};

} // namespace jitlens
