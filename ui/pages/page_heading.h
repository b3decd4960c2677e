#pragma once

#include <QWidget>

class QBoxLayout;

namespace jitlens {

struct Heading {
    QString title;
    QStringList facts; ///< empty ones are left out
    QString more;      ///< for the tooltip
};

/// The name of what a page is about, above one line of facts. Both are shortened to fit.
class PageHeading : public QWidget {
public:
    PageHeading();

    void setHeading(const Heading& heading);
    /// Adds a control at the right.
    void addControl(QWidget* control);

private:
    class Line;

    Line* m_title;
    Line* m_facts;
    QBoxLayout* m_row;
};

} // namespace jitlens
