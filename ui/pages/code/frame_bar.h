#pragma once

#include <jitlens/model/inlined_frames.h>

#include <QWidget>

class QBoxLayout;
class QToolButton;

namespace jitlens {

/// "#91 C2", with the entry of an OSR compilation and the outcome of one that installed no code.
QString compilationCaption(const Compilation& compilation);

/// The way from a compiled method through inlined calls to the body on show. Each earlier step is a button.
class FrameBar : public QWidget {
    Q_OBJECT

public:
    FrameBar();

    void setPath(const Run& run, CompilationId compilation, const InlinedFrames& frames, CallSiteId frame);
    void clear();

signals:
    /// The call in an outer frame that leads to the body on show.
    void callChosen(const jitlens::CodePosition& call);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Step {
        QString name;
        QString fullName;
        CodePosition call; ///< to the next step
    };

    /// Callers that do not fit, from the outermost on, go into a menu.
    void rebuild();
    QToolButton* addButton(const QString& text, const QString& toolTip);

    QBoxLayout* m_layout;
    QString m_caption;
    std::vector<Step> m_steps; ///< the last is the body on show
};

} // namespace jitlens
