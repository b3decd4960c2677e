#include "pages/method/history_strip.h"
#include "pages/method/method_tab.h"
#include "pages/page_heading.h"
#include "pages/page_tabs.h"
#include "pages/pages.h"

#include <jitlens/model/method_names.h>
#include <jitlens/ui/widgets.h>

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QPushButton>

namespace jitlens {
namespace {

QStringList methodFacts(const Run& run, MethodId method, std::span<const HistoryEvent> history) {
    std::int64_t compilations = 0;
    std::int64_t recompiles = 0;
    MaybeMillis time;
    for (const HistoryEvent& event : history) {
        if (event.kind == HistoryEvent::Kind::Compilation) {
            const Compilation& compilation = run.compilations[event.place.compilation];
            compilations += compilation.began() ? 1 : 0;
            recompiles += compilation.recompile ? 1 : 0;
            time += compilation.finished() ? compilation.duration : MaybeMillis();
        }
    }
    QStringList facts{toQt(run.index<MethodNames>().package(method))};
    if (const MaybeInt bytes = run.methods[method].bytecodeBytes) {
        facts += toQt(formatCount(*bytes, "byte")) + " of bytecode";
    }
    facts += toQt(formatCount(compilations, "compilation") +
                  (recompiles > 0 ? ", " + formatCount(recompiles, "recompile") : ""));
    if (time) {
        facts += toQt(formatQuantity((*time).count(), Unit::Milliseconds)) + " in all";
    }
    return facts;
}

class MethodPage : public Page {
public:
    explicit MethodPage(Workspace& workspace) : Page(workspace, "method", "Method", Aspect::Selection | Aspect::Page) {}

    bool canShow(const Run& run) const override { return !run.methods.empty(); }

protected:
    void build() override {
        m_strip = new HistoryStrip;
        connect(m_strip, &HistoryStrip::placeChosen, &workspace(), &Workspace::select);
        m_tabs = new PageTabs(workspace(), "methodTabs", "Views of the method",
                              {makeCompilationTab, makePhasesTab, makeCallsTab, makeCallersTab, makeHistoryTab,
                               makeMethodMetricsTab, makeCodePage, makeLogTab});
        m_heading = new PageHeading;
        m_heading->addControl(makeCopyButton());

        auto* top = new QVBoxLayout;
        top->setContentsMargins(12, 8, 12, 0);
        top->setSpacing(0);
        top->addWidget(m_strip);
        top->addWidget(m_tabs);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addWidget(m_heading);
        layout->addLayout(top);
        layout->addWidget(m_tabs->pages(), 1);
    }

    void refresh() override {
        const Place& place = workspace().selection();
        const Subject subject{workspace().revision(Aspect::CurrentRun), place.method,
                              place.method ? CompilationId() : place.compilation};
        if (subject != std::exchange(m_subject, subject)) {
            showMethod(place);
        }
        m_strip->setSelected(place);
        showTab();
    }

private:
    using Subject = std::tuple<std::uint64_t, MethodId, CompilationId>;

    QWidget* makeCopyButton() {
        m_copy = new QPushButton("Copy pattern");
        m_copy->setObjectName("copyPattern");
        m_copy->setToolTip("Copy this method as -XX:CompileCommand takes it");
        connect(m_copy, &QPushButton::clicked, this, [this] {
            const QString pattern = toQt(compileCommandPattern(run(), workspace().selection().method));
            QApplication::clipboard()->setText(pattern);
            emit workspace().announced("Copied " + pattern);
        });
        return m_copy;
    }

    void showMethod(const Place& place) {
        const auto& names = run().index<MethodNames>();
        std::vector<HistoryEvent> history;
        if (place.method) {
            history = historyOf(run(), place.method);
            m_heading->setHeading({toQt(names.withoutPackage(place.method)), methodFacts(run(), place.method, history),
                                   toQt(run().strings[run().methods[place.method].descriptor])});
        } else if (place.compilation) {
            history = {compilationEvent(run(), place.compilation)};
            const std::string_view stub = run().strings[run().compilations[place.compilation].comment];
            m_heading->setHeading({stub.empty() ? "Unnamed compilation" : toQt(stub)});
        } else {
            m_heading->setHeading({"No method"});
        }
        m_copy->setVisible(static_cast<bool>(place.method));
        m_strip->setVisible(!history.empty());
        m_strip->setEvents(std::move(history));
    }

    void showTab() {
        // A method that was only ever inlined has nothing but its callers and its code.
        const Place& place = workspace().selection();
        const bool onlyInlined = place.method && !place.compilation && !run().callSites.empty();
        m_tabs->offer([&](const Page& tab) {
            const QString name = tab.objectName();
            return onlyInlined ? name == "callers" || name == "code" : tab.canShow(run()) || name == workspace().page();
        });
        m_tabs->showPage(workspace().page());
    }

    PageHeading* m_heading = nullptr;
    QPushButton* m_copy = nullptr;
    HistoryStrip* m_strip = nullptr;
    PageTabs* m_tabs = nullptr;
    std::optional<Subject> m_subject;
};

} // namespace

std::unique_ptr<Page> makeMethodPage(Workspace& workspace) {
    return std::make_unique<MethodPage>(workspace);
}

} // namespace jitlens
