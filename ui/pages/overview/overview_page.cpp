#include "pages/overview/summary_tab.h"
#include "pages/page_heading.h"
#include "pages/page_tabs.h"
#include "pages/pages.h"

#include <jitlens/model/output.h>
#include <jitlens/model/views.h>
#include <jitlens/ui/job.h>
#include <jitlens/ui/table_pane.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>

namespace jitlens {
namespace {

QStringList factsOf(const Run& run) {
    QStringList facts{toQt(run.strings[run.vm.mainClass]), toQt(describeVm(run))};
    if (run.vm.uptime) {
        facts += toQt(formatQuantity((*run.vm.uptime).count(), Unit::Milliseconds)) + " logged";
    }
    if (run.sources.size() > 1) {
        facts += toQt(formatCount(std::ssize(run.sources), "file"));
    }
    return facts;
}

/// The JVM's flags and the run's files, one to a line.
QString originOf(const Run& run) {
    constexpr qsizetype mostLines = 30;
    QStringList lines;
    for (const VmFlag& flag : run.flags) {
        lines += toQt(run.strings[flag.text]);
    }
    for (const Source& source : run.sources) {
        lines += toQt(run.strings[source.name]) + " (" + toQt(run.strings[source.format]) + ')';
    }
    return lines.mid(0, mostLines).join('\n') + (lines.size() > mostLines ? "\n…" : "");
}

/// Every row of the table that has the tab's name.
class WholeTableTab : public Page {
public:
    WholeTableTab(Workspace& workspace, const char* table, const char* title, std::vector<std::string> columns)
        : Page(workspace, table, title, Aspect::Filter), m_table(table), m_columns(std::move(columns)),
          m_job(workspace) {}

    bool canShow(const Run& run) const override { return !run.compilations.empty(); }

protected:
    void build() override {
        m_pane = new TablePane(workspace(), m_table, {.searchable = true, .columns = m_columns});
        makePageLayout(this)->addWidget(new Card({}, m_pane));
    }

    void refresh() override {
        m_job.start([table = m_table, run = &run(), query = workspace().query()](
                        const std::stop_token&) { return tableView(table).make(*run, query); },
                    [this](Table table) { m_pane->setTable(std::move(table)); });
    }

private:
    const char* m_table;
    std::vector<std::string> m_columns;
    Job m_job;
    TablePane* m_pane = nullptr;
};

std::unique_ptr<Page> makeAllMethodsTab(Workspace& workspace) {
    return std::make_unique<WholeTableTab>(workspace, "methods", "All methods",
                                           std::vector<std::string>{"method", "top_tier", "compilations", "recompiles",
                                                                    "traps", "code_bytes", "peak_nodes", "compile_ms"});
}

std::unique_ptr<Page> makeAllCompilationsTab(Workspace& workspace) {
    return std::make_unique<WholeTableTab>(workspace, "compilations", "All compilations",
                                           std::vector<std::string>{"compile_id", "method", "tier", "outcome",
                                                                    "start_ms", "queue_ms", "bytecode_bytes",
                                                                    "code_bytes", "compile_ms"});
}

class OverviewPage : public Page {
public:
    explicit OverviewPage(Workspace& workspace)
        : Page(workspace, "overview", "Overview", Aspect::Runs | Aspect::Page) {}

protected:
    void build() override {
        m_heading = new PageHeading;
        m_tabs = new PageTabs(workspace(), "overviewTabs", "Views of the run",
                              {makeSummaryTab, makeAllMethodsTab, makeAllCompilationsTab});
        m_heading->addControl(m_tabs);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addWidget(m_heading);
        layout->addWidget(m_tabs->pages(), 1);
    }

    void refresh() override {
        m_heading->setHeading(toQt(workspace().currentRun()->label), factsOf(run()), originOf(run()));
        m_tabs->offer([this](const Page& tab) { return tab.canShow(run()); });
        m_tabs->setVisible(!run().compilations.empty());
        m_tabs->showPage(workspace().page());
    }

private:
    PageHeading* m_heading = nullptr;
    PageTabs* m_tabs = nullptr;
};

} // namespace

std::unique_ptr<Page> makeOverviewPage(Workspace& workspace) {
    return std::make_unique<OverviewPage>(workspace);
}

} // namespace jitlens
