#include "pages/overview/summary_tab.h"

#include "pages/overview/overview_cards.h"

#include <jitlens/model/metric_views.h>
#include <jitlens/model/output.h>
#include <jitlens/model/totals.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>

namespace jitlens {
namespace {

std::vector<Figure> figuresOf(const Run& run) {
    std::vector<Figure> figures;
    for (const Total& total : run.index<Totals>().all()) {
        if (total.value) {
            figures.push_back({toQt(total.title), toQt(formatQuantity(*total.value, total.unit)), toQt(total.help),
                               total.topic ? Place{.run = &run, .topic = *total.topic} : Place()});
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

QString diagnosticsHeadline(const Run& run, const QFontMetrics& metrics) {
    if (run.diagnostics.empty()) {
        return {};
    }
    constexpr int widest = 560;
    // That a part of the run is missing bears on every figure.
    const Diagnostic& gravest =
        *std::ranges::max_element(run.diagnostics, {}, [](const Diagnostic& each) { return each.gap != Gap::None; });
    const QString first =
        metrics.elidedText(toQt(printable(run.strings[gravest.message])), Qt::ElideRight, widest).replace('&', "&&");
    const std::size_t others = run.diagnostics.size() - 1;
    return "⚠  " + first + (others > 0 ? QString(" (and %1 more)").arg(others) : "");
}

/// Without methods or a top list, only the scopes say where the time went.
bool hasOnlyScopes(const Run& run) {
    const NamedMetric* metric = run.compilations.empty() ? run.index<MetricCatalogue>().firstScoped() : nullptr;
    return metric != nullptr && !metric->ranked;
}

class SummaryTab : public Page {
public:
    explicit SummaryTab(Workspace& workspace) : Page(workspace, "overview", "Summary", Aspect::Runs | Aspect::Filter) {}

protected:
    void build() override {
        QBoxLayout* layout = makeScrollingPageLayout(this);
        m_tiles = new FigureTiles;
        connect(m_tiles, &FigureTiles::placeClicked, &workspace(), &Workspace::goTo);
        layout->addWidget(m_tiles);
        layout->addLayout(makeRemarks());
        m_grid = new QGridLayout;
        m_grid->setColumnStretch(0, 1);
        m_grid->setColumnStretch(1, 1);
        layout->addLayout(m_grid);
        addList(Width::Full, {"findings", "Findings", "findings", nullptr, 10, {"title"}, {"evidence", "advice"}});
        addChart(Width::Half, "compile-time");
        addChart(Width::Half, "recompile-time");
        addChart(Width::Half, "heavy-hitters");
        addList(
            Width::Half,
            {"costliest", "Costliest methods", "methods", "compile_ms", 10, {"method", "compilations", "compile_ms"}});
        addList(Width::Half, {"mostRecompiled",
                              "Most recompiled methods",
                              "methods",
                              "recompiles",
                              10,
                              {"method", "recompiles", "traps", "recompile_ms"}});
        addList(Width::Full,
                {"longest",
                 "Longest compilations",
                 "compilations",
                 "compile_ms",
                 10,
                 {"method", "compile_id", "compiler", "tier", "outcome", "peak_nodes", "code_bytes", "compile_ms"}});
        addCard(Width::Full, makeChartCard(workspace(), "scopes", hasOnlyScopes));
        // With call sites, it is on the Inlining page.
        addCard(Width::Full,
                makeChartCard(workspace(), "inlining", [](const Run& run) { return run.callSites.empty(); }));
        addChart(Width::Full, "refinement");
        addList(Width::Full, {"diagnostics", "Diagnostics", "diagnostics", nullptr, 10, {}});
        layout->addStretch(1);
    }

    void refresh() override {
        m_filtered->setVisible(workspace().filter() != Filter());
        m_showDiagnostics->setText(diagnosticsHeadline(run(), fontMetrics()));
        m_showDiagnostics->setVisible(!run().diagnostics.empty());
        m_tiles->setFigures(figuresOf(run()));
        for (Spot& spot : m_spots) {
            spot.isAwaited = true;
            spot.card->refresh();
        }
    }

private:
    enum class Width : std::uint8_t { Half, Full };
    struct Spot {
        OverviewCard* card;
        Width width;
        bool hasContent = false;
        bool isAwaited = false;
    };

    QLayout* makeRemarks() {
        m_filtered =
            makeLabel("These figures cover the whole run. Below is only what passes the filter, if anything does.",
                      TextRole::Muted);

        m_showDiagnostics = new QPushButton;
        m_showDiagnostics->setObjectName("showDiagnostics");
        m_showDiagnostics->setToolTip("Show all that is damaged or missing in the logs");
        connect(m_showDiagnostics, &QPushButton::clicked, this,
                [this] { findChild<QScrollArea*>()->verticalScrollBar()->setValue(m_spots.back().card->y()); });
        m_showDiagnostics->setMinimumWidth(1);
        auto* remarks = new QVBoxLayout;
        remarks->addWidget(m_showDiagnostics, 0, Qt::AlignLeft);
        remarks->addWidget(m_filtered);
        return remarks;
    }

    void addChart(Width width, const char* name) { addCard(width, makeChartCard(workspace(), name)); }
    void addList(Width width, TopList list) { addCard(width, makeListCard(workspace(), std::move(list))); }

    void addCard(Width width, OverviewCard* card) {
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        card->hide();
        m_grid->addWidget(card, 0, 0);
        connect(card, &OverviewCard::filled, this, [this, position = m_spots.size()](bool hasContent) {
            m_spots[position].hasContent = hasContent;
            m_spots[position].isAwaited = false;
            // All at once, or the page would be laid out and painted again for each card.
            const auto isMisplaced = [](const Spot& spot) { return spot.hasContent == spot.card->isHidden(); };
            if (std::ranges::none_of(m_spots, &Spot::isAwaited) && std::ranges::any_of(m_spots, isMisplaced)) {
                arrangeCards();
            }
        });
        m_spots.push_back({card, width});
    }

    /// Two half cards share a row; one without a neighbour takes it all.
    void arrangeCards() {
        std::vector<const Spot*> shown;
        for (const Spot& spot : m_spots) {
            m_grid->removeWidget(spot.card);
            spot.card->setVisible(spot.hasContent);
            if (spot.hasContent) {
                shown.push_back(&spot);
            }
        }
        for (int row = 0, i = 0; i < std::ssize(shown); ++row) {
            const bool isPair =
                i + 1 < std::ssize(shown) && shown[i]->width == Width::Half && shown[i + 1]->width == Width::Half;
            m_grid->addWidget(shown[i++]->card, row, 0, 1, isPair ? 1 : 2);
            if (isPair) {
                m_grid->addWidget(shown[i++]->card, row, 1);
            }
        }
    }

    QLabel* m_filtered = nullptr;
    QPushButton* m_showDiagnostics = nullptr;
    FigureTiles* m_tiles = nullptr;
    QGridLayout* m_grid = nullptr;
    std::vector<Spot> m_spots;
};

} // namespace

std::unique_ptr<Page> makeSummaryTab(Workspace& workspace) {
    return std::make_unique<SummaryTab>(workspace);
}

} // namespace jitlens
