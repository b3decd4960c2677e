#include "pages/method/history_strip.h"
#include "pages/method/method_tabs.h"
#include "pages/pages.h"
#include "widgets/tabs.h"

#include <jitlens/model/method_names.h>
#include <jitlens/ui/widgets.h>

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QLabel>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>

namespace jitlens {
namespace {

QString methodFacts(const Run& run, MethodId method, std::span<const HistoryEvent> history) {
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
    facts.removeAll(QString());
    return facts.join("  ·  ");
}

class MethodPage : public Page {
public:
    explicit MethodPage(Workspace& workspace) : Page(workspace, "method", "Method", Aspect::Selection | Aspect::Page) {}

    bool canShow(const Run& run) const override { return !run.methods.empty(); }

protected:
    void build() override {
        m_strip = new HistoryStrip;
        connect(m_strip, &HistoryStrip::placeChosen, &workspace(), &Workspace::select);
        m_tabs = new QTabBar;
        m_tabs->setObjectName("methodTabs");
        m_tabs->setAccessibleName("Views of the method");
        m_tabs->setExpanding(false);
        m_stack = new QStackedWidget;
        m_stack->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        // The first tab of a stack shows at once, and it need not be the one that was asked for.
        m_stack->hide();
        for (const auto make : {makeCompilationTab, makePhasesTab, makeCallsTab, makeCallersTab, makeHistoryTab,
                                makeMethodMetricsTab, makeCodePage, makeLogTab}) {
            if (Page* tab = make(workspace()).release()) {
                m_stack->addWidget(tab);
                m_tabs->setTabData(m_tabs->addTab(tab->title()), tab->objectName());
            }
        }
        connect(m_tabs, &QTabBar::currentChanged, this,
                [this](int tab) { workspace().showPage(m_tabs->tabData(tab).toString()); });

        auto* top = new QVBoxLayout;
        top->setContentsMargins(12, 10, 12, 0);
        top->setSpacing(0);
        top->addLayout(makeHeading());
        top->addSpacing(8);
        top->addWidget(m_strip);
        top->addWidget(m_tabs);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addLayout(top);
        layout->addWidget(m_stack, 1);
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

    void resizeEvent(QResizeEvent* /*event*/) override { fitTitle(); }

private:
    using Subject = std::tuple<std::uint64_t, MethodId, CompilationId>;

    QLayout* makeHeading() {
        m_title = makeLabel({}, TextRole::Title);
        m_title->setObjectName("methodTitle");
        m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_title->setTextInteractionFlags(Qt::TextSelectableByMouse);
        m_facts = makeLabel({}, TextRole::Muted);
        m_facts->setWordWrap(false);
        m_facts->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_copy = new QPushButton("Copy pattern");
        m_copy->setObjectName("copyPattern");
        m_copy->setToolTip("Copy this method as -XX:CompileCommand takes it");
        connect(m_copy, &QPushButton::clicked, this, [this] {
            const QString pattern = toQt(compileCommandPattern(run(), workspace().selection().method));
            QApplication::clipboard()->setText(pattern);
            emit workspace().announced("Copied " + pattern);
        });
        auto* words = new QVBoxLayout;
        words->setContentsMargins(4, 0, 0, 0);
        words->setSpacing(2);
        words->addWidget(m_title);
        words->addWidget(m_facts);
        auto* heading = new QHBoxLayout;
        heading->addLayout(words, 1);
        heading->addWidget(m_copy);
        return heading;
    }

    void showMethod(const Place& place) {
        const auto& names = run().index<MethodNames>();
        std::vector<HistoryEvent> history;
        m_name = "No method";
        if (place.method) {
            m_name = toQt(names.withoutPackage(place.method));
            history = historyOf(run(), place.method);
        } else if (place.compilation) {
            const std::string_view stub = run().strings[run().compilations[place.compilation].comment];
            m_name = stub.empty() ? "Unnamed compilation" : toQt(stub);
            history = {compilationEvent(run(), place.compilation)};
        }
        fitTitle();
        m_title->setToolTip(plainToolTip(toQt(names.full(place.method))));
        m_facts->setText(place.method ? methodFacts(run(), place.method, history) : QString());
        m_copy->setVisible(static_cast<bool>(place.method));
        m_strip->setVisible(!history.empty());
        m_strip->setEvents(std::move(history));
    }

    void fitTitle() {
        if (m_title != nullptr) {
            const int room = width() - m_copy->sizeHint().width() - 40;
            m_title->setText(m_title->fontMetrics().elidedText(m_name, Qt::ElideRight, room));
        }
    }

    void showTab() {
        // A method that was only ever inlined has nothing but its callers.
        const Place& place = workspace().selection();
        const bool onlyInlined = place.method && !place.compilation && !run().callSites.empty();
        const QString wanted = onlyInlined && workspace().page() != "code" ? "callers" : workspace().page();
        const QSignalBlocker notTheUser(m_tabs);
        int current = 0;
        for (int tab = 0; tab < m_tabs->count(); ++tab) {
            const auto* page = static_cast<Page*>(m_stack->widget(tab));
            const bool applies = !onlyInlined || page->objectName() == "code";
            offerTab(*m_tabs, tab,
                     page->objectName() == wanted || (applies && page->canShow(run())) ||
                         (onlyInlined && page->objectName() == "callers"));
            current = page->objectName() == wanted ? tab : current;
        }
        m_tabs->setCurrentIndex(current);
        m_stack->setCurrentIndex(current);
        m_stack->show();
    }

    QLabel* m_title = nullptr;
    QLabel* m_facts = nullptr;
    QPushButton* m_copy = nullptr;
    HistoryStrip* m_strip = nullptr;
    QTabBar* m_tabs = nullptr;
    QStackedWidget* m_stack = nullptr;
    QString m_name;
    std::optional<Subject> m_subject;
};

} // namespace

std::unique_ptr<Page> makeMethodPage(Workspace& workspace) {
    return std::make_unique<MethodPage>(workspace);
}

} // namespace jitlens
