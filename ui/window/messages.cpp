#include "window/messages.h"

#include <jitlens/ui/theme.h>
#include <jitlens/ui/widgets.h>

#include <QAccessible>
#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>
#include <QToolButton>

namespace jitlens {
namespace {

/// A bar across the window, tinted with a colour.
class TintedBar : public QWidget {
public:
    TintedBar(const QString& name, Colour tint) : m_tint(tint), m_row(new QHBoxLayout(this)) {
        setObjectName(name);
        m_row->setContentsMargins(14, 6, 12, 6);
        m_row->setSpacing(12);
        hide();
    }

    QBoxLayout& row() { return *m_row; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).fillRect(rect(), blend(palette().color(QPalette::Base), colourOf(m_tint, palette()), 0.16));
    }

private:
    Colour m_tint;
    QBoxLayout* m_row;
};

class Toast : public QLabel {
public:
    explicit Toast(QWidget& window) : QLabel(&window) {
        setObjectName("toast");
        setTextFormat(Qt::PlainText);
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setForegroundRole(QPalette::Base);
        setContentsMargins(14, 8, 14, 8);
        m_timer.setSingleShot(true);
        m_timer.callOnTimeout(this, &QWidget::hide);
        hide();
    }

    void announce(const QString& message) {
        const QRect room = parentWidget()->rect().adjusted(40, 0, -40, -24);
        setText(fontMetrics().elidedText(message, Qt::ElideMiddle, room.width()));
        adjustSize();
        move(room.center().x() - width() / 2, room.bottom() - height());
        raise();
        show();
        m_timer.start(std::chrono::seconds(4));
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        {
            QPainter painter(this);
            drawPanel(painter, rect(), palette().color(QPalette::Text), palette().color(QPalette::Text));
        }
        QLabel::paintEvent(event);
    }

private:
    QTimer m_timer;
};

} // namespace

QWidget* makeLoadBar(Workspace& workspace) {
    auto* bar = new TintedBar("loadBar", {});
    QLabel* label = makeLabel({});
    auto* progress = new QProgressBar;
    progress->setAccessibleName("Progress of loading");
    progress->setTextVisible(false);
    progress->setFixedHeight(8);
    auto* cancel = new QPushButton("Cancel");
    cancel->setObjectName("cancelLoad");
    cancel->setShortcut(QKeySequence::Cancel);
    bar->row().addWidget(label, 1);
    bar->row().addWidget(progress, 2);
    bar->row().addWidget(cancel);
    QObject::connect(cancel, &QPushButton::clicked, &workspace, &Workspace::cancelLoading);
    QObject::connect(&workspace, &Workspace::loadEnded, bar, &QWidget::hide);
    QObject::connect(&workspace, &Workspace::loadProgressed, bar, [=](const QString& what, double share) {
        label->setText("Reading " + what);
        progress->setValue(qRound(share * progress->maximum()));
        bar->show();
    });
    return bar;
}

QWidget* makeFailureBanner(Workspace& workspace) {
    auto* banner = new TintedBar("failureBanner", {Colour::Role::Bad});
    QLabel* label = makeLabel({});
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(1);
    QToolButton* dismiss = makeSignButton("✕", "Dismiss");
    dismiss->setObjectName("dismiss");
    banner->row().addWidget(label, 1);
    banner->row().addWidget(dismiss, 0, Qt::AlignTop);
    const auto messages = std::make_shared<QStringList>();
    const auto clear = [banner, messages] {
        messages->clear();
        banner->hide();
    };
    QObject::connect(dismiss, &QToolButton::clicked, banner, clear);
    QObject::connect(&workspace, &Workspace::failed, banner, [=](const QString& message) {
        constexpr qsizetype mostShown = 3;
        messages->removeAll(message);
        messages->prepend(message);
        const qsizetype others = messages->size() - mostShown;
        label->setText(messages->mid(0, mostShown).join('\n') +
                       (others > 0 ? QString("\nand %1 more").arg(others) : ""));
        banner->show();
        QAccessibleEvent alert(label, QAccessible::Alert);
        QAccessible::updateAccessibility(&alert);
    });
    return banner;
}

void addToast(Workspace& workspace, QWidget& window) {
    QObject::connect(&workspace, &Workspace::announced, new Toast(window), &Toast::announce);
}

} // namespace jitlens
