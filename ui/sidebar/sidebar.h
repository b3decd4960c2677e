#pragma once

#include <jitlens/ui/workspace.h>

#include <QWidget>

namespace jitlens {

class MethodList;

/// The open runs, above the methods of the current one.
class Sidebar : public QWidget {
public:
    explicit Sidebar(Workspace& workspace);

    void focusSearch();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    MethodList* m_methods;
};

} // namespace jitlens
