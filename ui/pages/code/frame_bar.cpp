#include "frame_bar.h"

#include <jitlens/model/method_names.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

namespace jitlens {

QString compilationCaption(const Compilation& compilation) {
    QStringList words{compilation.compileId ? QString("#%1").arg(*compilation.compileId) : QString("#?")};
    if (compilation.compiler != Compiler::Unknown) {
        words << toQt(nameOf(compilation.compiler));
    }
    if (compilation.compiler == Compiler::C1 && compilation.tier != Tier::Unknown) {
        words << QString("tier %1").arg(static_cast<int>(compilation.tier));
    }
    if (compilation.osr) {
        words << (compilation.osrBci ? QString("OSR @%1").arg(*compilation.osrBci) : QString("OSR"));
    }
    if (compilation.outcome != Outcome::Installed) {
        words << toQt(nameOf(compilation.outcome));
    }
    return words.join(' ');
}

FrameBar::FrameBar() : m_layout(new QHBoxLayout(this)) {
    setObjectName("frameBar");
    setAccessibleName("Inlined calls that lead here");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFixedHeight(fontMetrics().height() + 12);
    m_layout->setContentsMargins(2, 0, 0, 0);
    m_layout->setSpacing(3);
    m_layout->setSizeConstraint(QLayout::SetNoConstraint);
}

void FrameBar::clear() {
    m_steps.clear();
    rebuild();
}

void FrameBar::setPath(const Run& run, CompilationId compilation, const InlinedFrames& frames, CallSiteId frame) {
    const MethodNames& names = run.index<MethodNames>();
    const auto addStep = [&](MethodId method, const CodePosition& call) {
        m_steps.push_back({toQt(names.brief(method)), toQt(names.full(method)), call});
    };
    m_caption = compilationCaption(run.compilations[compilation]);
    m_steps.clear();
    for (const CallSiteId inner : frames.pathTo(frame)) {
        addStep(frames.methodOf(frames.callOf(inner).frame), frames.callOf(inner));
    }
    addStep(frames.methodOf(frame), {});
    rebuild();
}

void FrameBar::resizeEvent(QResizeEvent* /*event*/) {
    rebuild();
}

void FrameBar::rebuild() {
    while (const QLayoutItem* item = m_layout->takeAt(0)) {
        // Later, as one of them may be the button being clicked.
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
        delete item;
    }
    if (m_steps.empty()) {
        return;
    }
    QLabel* caption = makeLabel(m_caption + " ", TextRole::Heading);
    m_layout->addWidget(caption);
    const auto widthOf = [this](const QString& text) { return fontMetrics().horizontalAdvance(text + "  ›  ") + 20; };
    const int room = width() - caption->sizeHint().width() - (m_steps.size() > 1 ? widthOf("99 callers") : 0);
    std::size_t folded = m_steps.size() - 1;
    for (int used = widthOf(m_steps.back().name); folded > 0; --folded) {
        used += widthOf(m_steps[folded - 1].name);
        if (used > room + (folded == 1 ? widthOf("99 callers") : 0)) {
            break;
        }
    }
    QMenu* menu = nullptr;
    if (folded > 0) {
        QToolButton* button = addButton(toQt(formatCount(static_cast<std::int64_t>(folded), "caller")), "Step out");
        menu = new QMenu(button);
        connect(button, &QToolButton::clicked, menu,
                [=] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
    }
    for (std::size_t index = 0; index + 1 < m_steps.size(); ++index) {
        const Step& step = m_steps[index];
        const QString text = QString(step.name).replace('&', "&&");
        const auto choose = [this, call = step.call] { emit callChosen(call); };
        if (index < folded) {
            menu->addAction(text, this, choose);
        } else {
            connect(addButton(text, "Step out to " + step.fullName), &QToolButton::clicked, this, choose);
        }
    }
    QLabel* current = makeLabel(fontMetrics().elidedText(m_steps.back().name, Qt::ElideLeft, room));
    current->setWordWrap(false);
    current->setToolTip(plainToolTip(m_steps.back().fullName));
    m_layout->addWidget(current);
    m_layout->addStretch();
}

QToolButton* FrameBar::addButton(const QString& text, const QString& toolTip) {
    auto* button = new QToolButton;
    button->setAutoRaise(true);
    button->setText(text);
    button->setToolTip(plainToolTip(toolTip));
    button->setCursor(Qt::PointingHandCursor);
    QFont underlined = font();
    underlined.setUnderline(true);
    button->setFont(underlined);
    m_layout->addWidget(button);
    m_layout->addWidget(makeLabel("› ", TextRole::Heading));
    return button;
}

} // namespace jitlens
