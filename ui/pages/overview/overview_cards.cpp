#include "pages/overview/overview_cards.h"

#include "pages/overview/row_details.h"
#include "tables/row_order.h"

#include <jitlens/model/views.h>
#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QToolButton>

namespace jitlens {
namespace {

constexpr int mostChartLines = 40;
constexpr std::size_t mostListedRows = 100;

/// Gives a card's content its frame, once there is any.
Card* addCard(QWidget& owner, const QString& title, QWidget* content) {
    auto* card = new Card(title, content);
    auto* layout = new QVBoxLayout(&owner);
    layout->setContentsMargins({});
    layout->addWidget(card);
    return card;
}

class ChartCard : public OverviewCard {
public:
    ChartCard(Workspace& workspace, const char* name, bool (*suits)(const Run&))
        : m_workspace(workspace), m_name(name), m_suits(suits), m_job(workspace) {}

    void refresh() override {
        const std::vector runs{*m_workspace.currentRun()};
        m_job.start(
            [name = m_name, suits = m_suits, runs, query = m_workspace.query()](const std::stop_token&) {
                return suits == nullptr || suits(*runs.front().run) ? chartView(name).make(runs, query) : Chart();
            },
            [this](Chart chart) { showChart(std::move(chart)); });
    }

private:
    void showChart(Chart chart) {
        const bool hasPanels = !chart.panels.empty();
        if (m_pane == nullptr && hasPanels) {
            m_pane = new ChartPane(m_workspace, m_name);
            addCard(*this, {}, m_pane);
        }
        if (m_pane != nullptr) {
            m_pane->setChart(std::move(chart));
            m_pane->setMinimumHeight(std::min(m_pane->sizeHint().height(), mostChartLines * fontMetrics().height()));
        }
        emit filled(hasPanels);
    }

    Workspace& m_workspace;
    const char* m_name;
    bool (*m_suits)(const Run&);
    Job m_job;
    ChartPane* m_pane = nullptr;
};

/// The rows that may be listed, in order.
Table rankedTable(const TopList& list, const Run& run, const Query& query) {
    Table table = tableView(list.table).make(run, query);
    if (list.rankedBy == nullptr) {
        return table;
    }
    const Column& column = columnOf(table, list.rankedBy);
    std::vector<std::uint32_t> rows = firstRows(table.rowCount);
    sortRows(column, rows, true);
    rows.resize(std::min(rows.size(), mostListedRows));
    std::erase_if(rows, [&column](std::uint32_t row) { return !(column.cell(row).number() > 0); });
    return withRows(std::move(table), std::move(rows));
}

class ListCard : public OverviewCard {
public:
    ListCard(Workspace& workspace, TopList list) : m_workspace(workspace), m_list(std::move(list)), m_job(workspace) {}

    void refresh() override {
        m_job.start([list = m_list, run = m_workspace.selection().run,
                     query = m_workspace.query()](const std::stop_token&) { return rankedTable(list, *run, query); },
                    [this](Table table) {
                        m_table = std::move(table);
                        showRows();
                    });
    }

private:
    void makePane() {
        m_pane = new TablePane(m_workspace, m_list.name, {.topRows = mostListedRows, .columns = m_list.columns});
        m_more = makeSignButton({}, {});
        m_more->setObjectName(m_pane->objectName() + "More");

        connect(m_more, &QToolButton::clicked, this, [this] {
            m_showsAll = !m_showsAll;
            showRows();
        });
        addCard(*this, m_list.title, m_list.details.empty() ? m_pane : withDetails())->addControl(m_more);
    }

    QWidget* withDetails() {
        m_details = new RowDetails(m_list.columns.front(), m_list.details);
        const auto showDetails = [this](std::size_t row) { m_details->setRow(m_pane->table(), row); };
        connect(m_pane, &TablePane::rowHovered, m_pane, &TablePane::setCurrentRow);
        connect(m_pane, &TablePane::currentRowChanged, this, showDetails);
        auto* both = new QWidget;
        auto* layout = new QHBoxLayout(both);
        layout->setContentsMargins({});
        layout->addWidget(m_pane, 1);
        layout->addWidget(m_details, 1);
        return both;
    }

    void showRows() {
        // That a list of findings is empty is an answer too.
        const bool hasContent =
            m_table.rowCount > 0 || (!m_list.details.empty() && (!m_table.note.empty() || m_table.notRecorded));
        if (m_pane == nullptr && hasContent) {
            makePane();
        }
        if (m_pane != nullptr) {
            const std::size_t most = std::min(m_table.rowCount, mostListedRows);
            Table shown = withRows(m_table, firstRows(m_showsAll ? most : std::min(most, m_list.rows)));
            if (m_details != nullptr) {
                m_details->makeRoomFor(shown);
                m_details->setVisible(most > 0);
            }
            // A long list scrolls the details out of sight, so they are its tooltips too.
            m_pane->setTable(std::move(shown), [this](std::size_t row) {
                return m_details != nullptr && m_showsAll ? m_details->textOf(m_pane->table(), row) : std::string();
            });
            if (m_details != nullptr && most > 0) {
                m_pane->setCurrentRow(0);
            }
            m_more->setText(
                m_showsAll
                    ? "Show fewer"
                    : QString(most == m_table.rowCount && most < mostListedRows ? "Show all %1" : "Show %1").arg(most));
            m_more->setAccessibleName(m_more->text());
            m_more->setVisible(most > m_list.rows);
        }
        emit filled(hasContent);
    }

    Workspace& m_workspace;
    TopList m_list;
    Job m_job;
    Table m_table;
    TablePane* m_pane = nullptr;
    RowDetails* m_details = nullptr;
    QToolButton* m_more = nullptr;
    bool m_showsAll = false;
};

} // namespace

OverviewCard* makeChartCard(Workspace& workspace, const char* chart, bool (*suits)(const Run&)) {
    return new ChartCard(workspace, chart, suits);
}

OverviewCard* makeListCard(Workspace& workspace, TopList list) {
    return new ListCard(workspace, std::move(list));
}

} // namespace jitlens
