#include "pages/overview/summary_tab.h"

#include "pages/overview/overview_cards.h"

#include <jitlens/model/totals.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>

namespace jitlens {
namespace {

/// The page that tells more about a total.
std::optional<Topic> topicOf(const Total& total, const Run& run) {
    const std::string_view key = total.key;
    if (key == "traps" || key == "invalidations" || key.starts_with("recompile")) {
        return run.traps.empty() && run.invalidations.empty() ? std::nullopt : std::optional(Topic::Deoptimisations);
    }
    if (key == "inlined_calls") {
        return Topic::Inlining;
    }
    if (key.starts_with("graal_") || key.starts_with("hop_") || key.starts_with("script_")) {
        return Topic::Metrics;
    }
    if (key.starts_with("gc_") || key.starts_with("refinement") || total.unit == Unit::Cards) {
        return Topic::Gc;
    }
    return run.compilations.empty() || !run.compilations.front().start ? std::nullopt : std::optional(Topic::Timeline);
}

std::vector<Figure> figuresOf(const Run& run) {
    std::vector<Figure> figures;
    for (const Total& total : run.index<Totals>().all()) {
        if (total.value) {
            const std::optional<Topic> topic = topicOf(total, run);
            figures.push_back({toQt(total.title), toQt(formatQuantity(*total.value, total.unit)), toQt(total.help),
                               topic ? Place{.run = &run, .topic = *topic} : Place()});
        }
    }
    if (!run.codeCache.empty()) {
        const bool filled = std::ranges::any_of(run.codeCache, &CodeCacheReading::full);
        figures.push_back(
            {"Code cache",
             filled ? "Filled up" : "Had room",
             "Whether the log reports that the memory for compiled code ran out, which stops the compilers",
             {.run = &run, .topic = Topic::Timeline}});
    }
    return figures;
}

class SummaryTab : public Page {
public:
    explicit SummaryTab(Workspace& workspace) : Page(workspace, "overview", "Summary", Aspect::Runs | Aspect::Filter) {}

protected:
    void build() override {
        m_layout = makeScrollingPageLayout(this);
        m_tiles = new FigureTiles;
        connect(m_tiles, &FigureTiles::placeClicked, &workspace(), &Workspace::goTo);
        m_layout->addWidget(m_tiles);
        m_layout->addLayout(makeRemarks());
        addRow({list({"findings", "Findings", "findings", nullptr, 10, {"title", "evidence", "advice"}})});
        addRow({chart("compile-time"), chart("recompile-time")});
        addRow({list({"costliest",
                      "Costliest methods",
                      "methods",
                      "compile_ms",
                      10,
                      {"method", "compilations", "compile_ms"}}),
                list({"mostRecompiled",
                      "Most recompiled methods",
                      "methods",
                      "recompiles",
                      10,
                      {"method", "recompiles", "traps", "recompile_ms"}})});
        addRow({list(
            {"longest",
             "Longest compilations",
             "compilations",
             "compile_ms",
             10,
             {"method", "compile_id", "compiler", "tier", "outcome", "peak_nodes", "code_bytes", "compile_ms"}})});
        addRow({chart("inlining"), chart("heavy-hitters")});
        addRow({chart("refinement")});
        m_diagnostics = list({"diagnostics", "What the logs lack", "diagnostics", nullptr, 10, {}});
        addRow({m_diagnostics});
        m_layout->addStretch();
    }

    void refresh() override {
        m_filtered->setVisible(workspace().filter() != Filter());
        m_showDiagnostics->setText("⚠ " + toQt(formatCount(std::ssize(run().diagnostics), "diagnostic")));
        m_showDiagnostics->setVisible(!run().diagnostics.empty());
        m_tiles->setFigures(figuresOf(run()));
        for (OverviewCard* card : m_cards) {
            card->refresh();
        }
    }

private:
    QLayout* makeRemarks() {
        m_filtered = makeLabel("The figures cover the whole run; what follows is filtered.", TextRole::Muted);
        m_filtered->setWordWrap(false);
        m_showDiagnostics = new QPushButton;
        m_showDiagnostics->setObjectName("showDiagnostics");
        m_showDiagnostics->setToolTip("Parts of the logs are damaged or missing");
        connect(m_showDiagnostics, &QPushButton::clicked, this,
                [this] { findChild<QScrollArea*>()->verticalScrollBar()->setValue(m_diagnostics->y()); });
        auto* remarks = new QHBoxLayout;
        remarks->addWidget(m_showDiagnostics);
        remarks->addWidget(m_filtered);
        remarks->addStretch();
        return remarks;
    }

    OverviewCard* chart(const char* name) { return makeChartCard(workspace(), name); }
    OverviewCard* list(TopList top) { return makeListCard(workspace(), std::move(top)); }

    void addRow(std::initializer_list<OverviewCard*> cards) {
        auto* row = new QHBoxLayout;
        m_layout->addLayout(row);
        for (OverviewCard* card : cards) {
            card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Minimum);
            row->addWidget(card, 1);
            m_cards.push_back(card);
        }
    }

    QBoxLayout* m_layout = nullptr;
    QLabel* m_filtered = nullptr;
    QPushButton* m_showDiagnostics = nullptr;
    FigureTiles* m_tiles = nullptr;
    OverviewCard* m_diagnostics = nullptr;
    std::vector<OverviewCard*> m_cards;
};

} // namespace

std::unique_ptr<Page> makeSummaryTab(Workspace& workspace) {
    return std::make_unique<SummaryTab>(workspace);
}

} // namespace jitlens
