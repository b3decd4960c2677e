#pragma once

#include "listing_pane.h"

#include <jitlens/ui/job.h>

class QComboBox;
class QSplitter;

namespace jitlens {

class FrameBar;

/// A run with the classes and sources found for it so far. Jobs share it.
struct CodeSession {
    CodeSession(RunPtr shownRun, CodePaths codePaths)
        : run(std::move(shownRun)), paths(std::move(codePaths)), library(*run, paths) {}

    RunPtr run;
    CodePaths paths;
    CodeLibrary library;
};

/// Some bytecodes of one frame: those of a source line, or one, or none.
struct CodeFocus {
    CallSiteId frame;
    std::vector<MaybeInt> bcis;
};

enum class CodePane : std::uint8_t { Source, Bytecode, Machine };

/// The source, bytecode and machine code of one compilation, with the same code selected in all three.
class CompilationView : public QWidget {
    Q_OBJECT

public:
    explicit CompilationView(Workspace& workspace);

    /// The method alone if the place has no compilation. What is on show already is not read again.
    void open(std::shared_ptr<CodeSession> session, const Place& place, AssemblySyntax syntax);
    /// Shows what another compilation of the same method has in focus.
    void follow(const CompilationView& other);
    void setPaneShown(CodePane pane, bool shown);

    const CodeFocus& focus() const { return m_focus; }
    /// The owner lays it out.
    QWidget* frameBar() const;

signals:
    /// The user moved the focus.
    void moved();
    void syntaxChosen(jitlens::AssemblySyntax syntax);
    void pathsWanted();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Machine {
        MachineCode code;
        Listing listing;
    };

    ListingPane& pane(CodePane which) const { return *m_panes[static_cast<std::size_t>(which)]; }
    void connectPane(ListingPane& pane);
    void readMachine();
    void readFrame();
    /// `origin` keeps the selection that the user made in it.
    void setFocusOn(CodeFocus focus, const ListingView* origin = nullptr);
    void moveTo(CodeFocus focus, const ListingView* origin = nullptr);
    void selectFocusIn(ListingView& view) const;
    void arrange();

    std::array<ListingPane*, 3> m_panes;
    FrameBar* m_frameBar;
    QComboBox* m_syntaxBox;
    QSplitter* m_outer;
    QSplitter* m_inner;
    Job m_machineJob;
    Job m_frameJob;

    std::shared_ptr<CodeSession> m_session;
    Place m_place; ///< only its method and compilation count
    AssemblySyntax m_syntax = AssemblySyntax::Intel;
    std::optional<InlinedFrames> m_frames;
    std::shared_ptr<const Machine> m_machine; ///< null while it is being read
    CodeFocus m_focus;
    int m_arrangement = -1;
};

} // namespace jitlens
