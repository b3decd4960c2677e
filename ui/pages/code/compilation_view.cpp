#include "compilation_view.h"

#include "frame_bar.h"

#include <jitlens/ui/widgets.h>

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QPushButton>
#include <QSplitter>

namespace jitlens {
namespace {

/// What a pane needs to show most lines whole, in heights of a line.
constexpr int paneWidthInLines = 27;

struct FrameListings {
    std::shared_ptr<const Listing> source;
    std::shared_ptr<const Listing> bytecode;
    bool lacksClass = false;
};

CodeFocus focusOn(const CodePosition& position) {
    return {position.frame, position.bci ? std::vector{position.bci} : std::vector<MaybeInt>()};
}

QSplitter* splitterOf(QWidget* first, QWidget* second) {
    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(8);
    splitter->addWidget(first);
    splitter->addWidget(second);
    return splitter;
}

} // namespace

CompilationView::CompilationView(Workspace& workspace)
    : m_panes{new ListingPane("source", "Source", "Add sources…"),
              new ListingPane("bytecode", "Bytecode", "Add classes…"),
              new ListingPane("machineCode", "Machine code", "Copy flags")},
      m_frameBar(new FrameBar), m_syntaxBox(new QComboBox), m_machineJob(workspace), m_frameJob(workspace) {
    m_inner = splitterOf(&pane(CodePane::Bytecode), &pane(CodePane::Machine));
    m_outer = splitterOf(&pane(CodePane::Source), m_inner);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_outer);

    m_syntaxBox->setObjectName("assemblySyntax");
    m_syntaxBox->setAccessibleName("Assembly syntax");
    m_syntaxBox->addItems({"Intel", "AT&T"});
    m_syntaxBox->hide();
    pane(CodePane::Machine).addControl(m_syntaxBox);
    connect(m_syntaxBox, &QComboBox::activated, this,
            [this](int index) { emit syntaxChosen(static_cast<AssemblySyntax>(index)); });

    for (ListingPane* each : m_panes) {
        connectPane(*each);
    }
    connect(&pane(CodePane::Source).remedy(), &QPushButton::clicked, this, &CompilationView::pathsWanted);
    connect(&pane(CodePane::Bytecode).remedy(), &QPushButton::clicked, this, &CompilationView::pathsWanted);
    QPushButton& copyFlags = pane(CodePane::Machine).remedy();
    copyFlags.setToolTip(toQt(printAssemblyFlags).replace(' ', '\n'));
    connect(&copyFlags, &QPushButton::clicked, this, [&workspace] {
        QApplication::clipboard()->setText(toQt(printAssemblyFlags));
        emit workspace.announced("Copied the flags that record machine code");
    });
    connect(m_frameBar, &FrameBar::callChosen, this, [this](const CodePosition& call) { moveTo(focusOn(call)); });
}

QWidget* CompilationView::frameBar() const {
    return m_frameBar;
}

void CompilationView::connectPane(ListingPane& pane) {
    ListingView* view = &pane.view();
    connect(view, &ListingView::picked, this, [this, view](const ListingRow& row) {
        CodeFocus focus{row.positions.empty() ? m_focus.frame : row.positions.front().frame};
        std::ranges::transform(row.positions, std::back_inserter(focus.bcis), &CodePosition::bci);
        moveTo(std::move(focus), view);
    });
    connect(view, &ListingView::steppedIn, this, [this](CallSiteId frame) { moveTo({frame}); });
    connect(view, &ListingView::steppedOut, this, [this] {
        if (m_focus.frame) {
            moveTo(focusOn(m_frames->callOf(m_focus.frame)));
        }
    });
}

void CompilationView::open(std::shared_ptr<CodeSession> session, const Place& place, AssemblySyntax syntax) {
    const bool otherCode =
        place.run != m_place.run || place.method != m_place.method || place.compilation != m_place.compilation;
    const bool stale = otherCode || session != m_session || syntax != m_syntax;
    m_session = std::move(session);
    m_place = place;
    m_syntax = syntax;
    m_syntaxBox->setCurrentIndex(static_cast<int>(syntax));
    if (otherCode) {
        m_frames.reset();
        if (place.compilation) {
            m_frames.emplace(*place.run, place.compilation);
        }
        for (ListingPane* each : m_panes) {
            each->setReading();
        }
    }
    if (stale) {
        readMachine();
    }
    setFocusOn(focusOn({m_frames ? m_frames->frameOf(place.frame) : CallSiteId(), place.bci}));
}

void CompilationView::follow(const CompilationView& other) {
    if (!m_frames || !other.m_frames) {
        return;
    }
    CodeFocus focus = focusOn(m_frames->counterpartOf(*other.m_frames, {other.m_focus.frame}));
    if (focus.bcis.empty()) { // the same body is inlined here
        focus.bcis = other.m_focus.bcis;
    }
    setFocusOn(std::move(focus));
}

void CompilationView::readMachine() {
    m_machine.reset();
    m_frameJob.cancel();
    m_machineJob.start(
        [session = m_session, compilation = m_place.compilation, syntax = m_syntax](const std::stop_token& /*stop*/) {
            auto machine = std::make_shared<Machine>();
            machine->listing = {.title = "Machine code", .caveat = "This method was not compiled on its own."};
            if (compilation) {
                machine->code = readMachineCode(*session->run, compilation, syntax);
                machine->listing = machineListing(*session->run, compilation, machine->code);
            }
            return machine;
        },
        [this](const std::shared_ptr<const Machine>& machine) {
            m_machine = machine;
            const MachineCode& code = machine->code;
            pane(CodePane::Machine)
                .setListing({machine, &machine->listing}, code.missing && !code.missing->flags.empty());
            m_syntaxBox->setVisible(code.hasSyntaxes);
            arrange();
            selectFocusIn(pane(CodePane::Machine).view());
            readFrame();
        });
}

void CompilationView::readFrame() {
    Place place = m_place;
    place.frame = m_focus.frame;
    m_frameJob.start(
        [session = m_session, machine = m_machine, place](const std::stop_token& stop) {
            const MethodCode code = session->library.read(place, machine->code, stop);
            return FrameListings{std::make_shared<Listing>(sourceListing(code, place.frame)),
                                 std::make_shared<Listing>(bytecodeListing(code, place.frame)),
                                 !code.bytecodeProblem.empty()};
        },
        [this](const FrameListings& listings) {
            pane(CodePane::Source).setListing(listings.source, !listings.source->caveat.isEmpty());
            pane(CodePane::Bytecode).setListing(listings.bytecode, listings.lacksClass);
            arrange();
            selectFocusIn(pane(CodePane::Source).view());
            selectFocusIn(pane(CodePane::Bytecode).view());
        });
}

void CompilationView::moveTo(CodeFocus focus, const ListingView* origin) {
    setFocusOn(std::move(focus), origin);
    emit moved();
}

void CompilationView::setFocusOn(CodeFocus focus, const ListingView* origin) {
    const bool otherFrame = focus.frame != m_focus.frame;
    m_focus = std::move(focus);
    if (!m_frames) {
        m_frameBar->clear();
    } else if (otherFrame || origin == nullptr) {
        m_frameBar->setPath(*m_place.run, m_place.compilation, *m_frames, m_focus.frame);
    }
    if (otherFrame && m_machine) {
        readFrame();
    }
    for (const ListingPane* each : m_panes) {
        if (&each->view() != origin) {
            selectFocusIn(each->view());
        }
    }
}

void CompilationView::selectFocusIn(ListingView& view) const {
    // With no bytecode chosen in an inlined body, the machine code shows all that came of that body.
    const bool wholeBody = m_focus.frame && m_focus.bcis.empty() && &view == &pane(CodePane::Machine).view();
    view.selectRows([&](const CodePosition& position) {
        const MaybeInt bci = m_frames ? m_frames->bciIn(m_focus.frame, position) : position.bci;
        return bci && (wholeBody || std::ranges::count(m_focus.bcis, bci) > 0);
    });
}

void CompilationView::setPaneShown(CodePane which, bool shown) {
    pane(which).setVisible(shown);
    m_inner->setVisible(!pane(CodePane::Bytecode).isHidden() || !pane(CodePane::Machine).isHidden());
    m_arrangement = -1;
    arrange();
}

void CompilationView::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    arrange();
}

/// Panes stand side by side as far as the width allows, and one with only a sentence is a strip above or below.
void CompilationView::arrange() {
    const auto isFull = [this](CodePane which) { return !pane(which).isHidden() && !pane(which).isBare(); };
    const bool source = isFull(CodePane::Source);
    const bool bytecode = isFull(CodePane::Bytecode);
    const bool machine = isFull(CodePane::Machine);
    const int room = width() / (paneWidthInLines * fontMetrics().height());
    const bool outerAcross = source && (bytecode || machine) && room >= 2;
    const bool innerAcross = bytecode && machine && room >= (outerAcross ? 3 : 2);
    int arrangement = 0;
    for (const bool fact : {source, bytecode, machine, outerAcross, innerAcross}) {
        arrangement = arrangement * 2 + (fact ? 1 : 0);
    }
    // Otherwise the sizes stay as the user dragged them.
    if (std::exchange(m_arrangement, arrangement) == arrangement) {
        return;
    }
    const auto share = [](QSplitter* splitter, bool across, int first, int second) {
        constexpr int unit = 10'000;
        splitter->setOrientation(across ? Qt::Horizontal : Qt::Vertical);
        splitter->setSizes({std::max(first * unit, 1), std::max(second * unit, 1)});
    };
    const int bytecodeShare = bytecode ? 4 : 0;
    const int machineShare = machine ? 5 : 0;
    share(m_inner, innerAcross, bytecodeShare, machineShare);
    share(m_outer, outerAcross, source ? 5 : 0, innerAcross == outerAcross ? bytecodeShare + machineShare : 5);
}

} // namespace jitlens
