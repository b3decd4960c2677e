#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QScrollArea>
#include <QSettings>
#include <QSplitter>

namespace jitlens {
namespace {

constexpr int pageSpacing = 10;

} // namespace

void drawPanel(QPainter& painter, const QRect& rect, const QColor& fill, const QColor& outline, double radius) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline);
    painter.setBrush(fill);
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.restore();
}

QBoxLayout* makePageLayout(QWidget* page) {
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(12, pageSpacing, 12, 12);
    layout->setSpacing(pageSpacing);
    return layout;
}

QBoxLayout* makeScrollingPageLayout(QWidget* page) {
    auto* content = new QWidget;
    QBoxLayout* layout = makePageLayout(content);
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setAccessibleName(page->accessibleName());
    area->setWidget(content);
    auto* outer = new QVBoxLayout(page);
    outer->setContentsMargins({});
    outer->addWidget(area);
    return layout;
}

void scrollIntoView(const QWidget& widget, const QRect& part) {
    for (QWidget* outer = widget.parentWidget(); outer != nullptr; outer = outer->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(outer); area != nullptr && area->widget()->isAncestorOf(&widget)) {
            for (const QPoint& corner : {part.bottomLeft(), part.topLeft()}) {
                const QPoint point = widget.mapTo(area->widget(), corner);
                area->ensureVisible(point.x(), point.y());
            }
        }
    }
}

QSplitter* makeSplitter(const QString& name, Qt::Orientation orientation,
                        std::initializer_list<std::pair<QWidget*, int>> parts) {
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    QList<int> sizes;
    for (const auto& [part, share] : parts) {
        splitter->addWidget(part);
        // Sizes far above any real one are scaled down in proportion, whatever the parts would like.
        sizes.push_back(share * 10000);
    }
    splitter->setSizes(sizes);
    const QString key = "splitters/" + name;
    splitter->restoreState(QSettings().value(key).toByteArray());
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(pageSpacing);
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                     [splitter, key] { QSettings().setValue(key, splitter->saveState()); });
    return splitter;
}

Card::Card(const QString& title, QWidget* content)
    : m_title(makeLabel({}, TextRole::Heading)), m_header(new QHBoxLayout) {
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    // As high as a control, so that neighbouring cards line up with or without one.
    m_title->setMinimumHeight(fontMetrics().height() + 9);
    m_header->addWidget(m_title, 1);
    m_header->addStretch();
    m_header->setContentsMargins(6, 2, 2, 0);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->setSpacing(4);
    layout->addLayout(m_header);
    layout->addWidget(content, 1);
    setTitle(title);
}

void Card::setTitle(const QString& title) {
    m_title->setText(title);
    m_title->setVisible(!title.isEmpty());
    setAccessibleName(title);
}

void Card::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    drawPanel(painter, rect(), palette().color(QPalette::Base), palette().color(QPalette::Mid));
}

void Card::addControl(QWidget* control) {
    m_header->addWidget(control);
}

} // namespace jitlens
