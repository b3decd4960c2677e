#pragma once

#include <jitlens/ui/workspace.h>

#include <QWidget>

namespace jitlens {

/// What the window offers while nothing is open.
class Welcome : public QWidget {
public:
    explicit Welcome(Workspace& workspace) : m_workspace(workspace) {}

protected:
    bool event(QEvent* event) override;

private:
    void renew();
    QWidget* makeContent();

    Workspace& m_workspace;
    QWidget* m_content = nullptr;
};

/// The JVM flags for each kind of log, ready to copy.
QWidget* makeRecordingHelp();

} // namespace jitlens
