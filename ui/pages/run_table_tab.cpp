#include "pages/run_table_tab.h"

#include <jitlens/model/views.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QLabel>

namespace jitlens {
namespace {

/// Gives the text of a row in the column with this key.
std::function<std::string(std::size_t)> columnText(const Table& table, std::string_view key) {
    const auto column = std::ranges::find(table.columns, key, &Column::key);
    if (column == table.columns.end()) {
        return {};
    }
    return [cell = column->cell](std::size_t row) { return std::string(cell(row).text()); };
}

} // namespace

RunTableTab::RunTableTab(Workspace& workspace, Definition definition)
    : Page(workspace, definition.name, definition.title, Aspect::CurrentRun | Aspect::Filter),
      m_definition(std::move(definition)), m_job(workspace) {}

bool RunTableTab::canShow(const Run& run) const {
    return m_definition.canShow == nullptr || m_definition.canShow(run);
}

TablePane* RunTableTab::makePane() {
    return m_pane = new TablePane(workspace(), m_definition.table, m_definition.options);
}

void RunTableTab::build() {
    makePageLayout(this)->addWidget(new Card({}, makePane()));
}

void RunTableTab::refresh() {
    const RunPtr run = workspace().currentRun()->run;
    const Query query = workspace().query();
    m_job.start(
        [name = m_definition.table, run, query](const std::stop_token&) { return tableView(name).make(*run, query); },
        [this, run, query](Table table) {
            const RunPtr before = std::exchange(m_shownRun, run); // the old table needs it to the last
            m_shownQuery = query;
            auto explain = columnText(table, "explanation");
            m_pane->setTable(std::move(table), std::move(explain));
            tableShown();
        });
}

std::string RunTableTab::cellText(std::size_t row, std::string_view key) const {
    const auto text = columnText(m_pane->table(), key);
    return text ? text(row) : std::string();
}

DetailCard::DetailCard(Workspace& workspace, const QString& name, TablePane::Options options)
    : m_explanation(new Sentences), m_details(new TablePane(workspace, name, std::move(options))) {

    m_explanation->setContentsMargins(6, 0, 6, 4);
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins({});
    layout->addWidget(m_explanation);
    layout->addWidget(m_details, 1);
    m_card = new Card({}, content);
}

void DetailCard::show(const QString& title, const QString& explanation, Table details) {
    m_card->setTitle(title);
    m_card->show();
    m_explanation->setSentences(explanation);
    m_explanation->setVisible(!explanation.isEmpty());
    auto explain = columnText(details, "explanation");
    m_details->setTable(std::move(details), std::move(explain));
}

void DetailCard::clear() {
    m_details->setTable({});
    m_card->hide();
}

} // namespace jitlens
