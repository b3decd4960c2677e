#include "pages/page_heading.h"

#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>

namespace jitlens {

/// Shortens a label's text to the label's width.
class PageHeading::Line : public QObject {
public:
    Line(TextRole role, const char* name) : m_label(makeLabel({}, role)) {
        setParent(m_label);
        m_label->setObjectName(name);
        m_label->setWordWrap(false);
        m_label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_label->installEventFilter(this);
    }

    QLabel* label() const { return m_label; }
    void setText(const QString& text) {
        m_text = text;
        m_label->setAccessibleName(text);
        m_label->setVisible(!text.isEmpty());
        fit();
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Resize) {
            fit();
        }
        return false;
    }

private:
    void fit() { m_label->setText(m_label->fontMetrics().elidedText(m_text, Qt::ElideRight, m_label->width())); }

    QLabel* m_label;
    QString m_text;
};

PageHeading::PageHeading()
    : m_title(new Line(TextRole::Title, "title")), m_facts(new Line(TextRole::Muted, "facts")),
      m_row(new QHBoxLayout(this)) {
    auto* words = new QVBoxLayout;
    words->setSpacing(2);
    words->addWidget(m_title->label());
    words->addWidget(m_facts->label());
    m_row->setContentsMargins(16, 10, 12, 0);
    m_row->addLayout(words, 1);
}

void PageHeading::setHeading(const Heading& heading) {
    QStringList facts = heading.facts;
    facts.removeAll(QString());
    m_title->setText(heading.title);
    m_facts->setText(facts.join("  ·  "));
    const QString tip =
        plainToolTip((QStringList{heading.title} + facts + QStringList{heading.more}).join('\n').trimmed());
    m_title->label()->setToolTip(tip);
    m_facts->label()->setToolTip(tip);
}

void PageHeading::addControl(QWidget* control) {
    m_row->addWidget(control, 0, Qt::AlignVCenter);
}

} // namespace jitlens
