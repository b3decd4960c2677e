#pragma once

#include <QWidget>

class QBoxLayout;

namespace jitlens {

/// The name of what a page is about, above one line of facts. Both are shortened to fit.
class PageHeading : public QWidget {
public:
    PageHeading();

    /// Empty facts are left out; `more` goes into the tooltip.
    void setHeading(const QString& title, QStringList facts, const QString& more);
    /// Adds a control at the right.
    void addControl(QWidget* control);

private:
    class Line;

    Line* m_title;
    Line* m_facts;
    QBoxLayout* m_row;
};

} // namespace jitlens
