#include "sidebar/sidebar.h"

#include "sidebar/method_list.h"
#include "sidebar/run_list.h"

#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QSplitter>

namespace jitlens {

Sidebar::Sidebar(Workspace& workspace) : m_methods(new MethodList(workspace)) {
    QLabel* heading = makeLabel({}, TextRole::Heading);
    heading->setIndent(7);
    auto* runs = new RunList(workspace);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 12, 7, 4);
    layout->addWidget(heading);
    QSplitter* splitter = makeSplitter("sidebar", Qt::Vertical, {{runs, 1}, {m_methods, 3}});
    layout->addWidget(splitter, 1);
    setMinimumWidth(fontMetrics().horizontalAdvance("All tiers Hide JDK classes") + 95);

    const auto follow = [this, &workspace, heading, runs] {
        const std::size_t count = workspace.runs().size();
        heading->setText(count > 1 ? QString("Runs (%1)").arg(count) : "Runs");
        const bool hasMethods = m_methods->isAvailable();
        m_methods->setVisible(hasMethods);
        runs->setMaximumHeight(hasMethods ? runs->rowHeight() * static_cast<int>(count) + 2 : QWIDGETSIZE_MAX);
    };
    connect(&workspace, &Workspace::changed, this, follow);
    follow();
}

void Sidebar::focusSearch() {
    m_methods->focusSearch();
}

void Sidebar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.fillRect(rect().adjusted(width() - 1, 0, 0, 0), palette().mid());
}

} // namespace jitlens
