#pragma once

#include <jitlens/model/inlined_frames.h>

#include <QWidget>

class QBoxLayout;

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

private:
    void addStep(const QString& text, const QString& toolTip, const CodePosition& call);

    QBoxLayout* m_layout;
};

} // namespace jitlens
