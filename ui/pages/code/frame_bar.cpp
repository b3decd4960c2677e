#include "frame_bar.h"

#include <jitlens/model/method_names.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QLabel>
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
}

void FrameBar::clear() {
    while (const QLayoutItem* item = m_layout->takeAt(0)) {
        // Later, as one of them may be the button being clicked.
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
        delete item;
    }
}

void FrameBar::setPath(const Run& run, CompilationId compilation, const InlinedFrames& frames, CallSiteId frame) {
    clear();
    const MethodNames& names = run.index<MethodNames>();
    m_layout->addWidget(makeLabel(compilationCaption(run.compilations[compilation]) + " ", TextRole::Heading));
    const std::vector<CallSiteId> path = frames.pathTo(frame);
    for (std::size_t step = 0; step < path.size(); ++step) {
        // A long way keeps its first and last step, and one button for those between.
        const bool folded = step > 0 && step + 1 < path.size();
        if (folded && step + 2 < path.size()) {
            continue;
        }
        const CodePosition call = frames.callOf(path[step]);
        const MethodId caller = frames.methodOf(call.frame);
        addStep(folded && path.size() > 3 ? QString("%1 more").arg(path.size() - 2) : toQt(names.brief(caller)),
                "Step out to " + toQt(names.full(caller)), call);
    }
    QLabel* current = makeLabel(toQt(names.brief(frames.methodOf(frame))));
    current->setWordWrap(false);
    current->setToolTip(plainToolTip(toQt(names.full(frames.methodOf(frame)))));
    m_layout->addWidget(current);
    m_layout->addStretch();
}

void FrameBar::addStep(const QString& text, const QString& toolTip, const CodePosition& call) {
    auto* button = new QToolButton;
    button->setAutoRaise(true);
    button->setText(QString(text).replace('&', "&&"));
    button->setToolTip(plainToolTip(toolTip));
    button->setCursor(Qt::PointingHandCursor);
    button->setMinimumWidth(30);
    button->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    QFont underlined = button->font();
    underlined.setUnderline(true);
    button->setFont(underlined);
    connect(button, &QToolButton::clicked, this, [this, call] { emit callChosen(call); });
    m_layout->addWidget(button);
    m_layout->addWidget(makeLabel("›", TextRole::Heading));
}

} // namespace jitlens
