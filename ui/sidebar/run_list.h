#pragma once

#include <jitlens/ui/workspace.h>

#include <QListWidget>

namespace jitlens {

/// The open runs, to choose, label, order, group and close.
class RunList : public QListWidget {
public:
    explicit RunList(Workspace& workspace);

    int rowHeight() const { return fontMetrics().height() + 10; }
    QSize minimumSizeHint() const override { return {0, rowHeight()}; }

protected:
    void dropEvent(QDropEvent* event) override;

private:
    void addRunActions();
    void follow(Aspects changed);
    void showRuns();
    std::vector<const Run*> selectedRuns() const;
    /// Moves the selected runs, in their order, to just before the row that is now at `row`.
    void moveSelected(int row);
    void stepSelected(int step);

    Workspace& m_workspace;
    std::vector<const Run*> m_shown; ///< one for each row
    bool m_following = false;
};

} // namespace jitlens
