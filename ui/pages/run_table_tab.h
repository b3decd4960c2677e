#pragma once

#include <jitlens/ui/job.h>
#include <jitlens/ui/page.h>
#include <jitlens/ui/table_pane.h>

namespace jitlens {

class Card;
class Sentences;

/// A tab that shows one of the model's tables under the filter, made in the background.
class RunTableTab : public Page {
public:
    struct Definition {
        const char* name;
        const char* title;
        const char* table;
        TablePane::Options options;
        bool (*canShow)(const Run&) = nullptr; ///< none: always
    };

    RunTableTab(Workspace& workspace, Definition definition);

    bool canShow(const Run& run) const override;

protected:
    void build() override;
    void refresh() override;
    /// Called once a new table is on show.
    virtual void tableShown() {}

    TablePane* makePane();
    TablePane& pane() const { return *m_pane; }
    /// The run and the query that the table on show was made from; the workspace may have moved on since.
    const Run& shownRun() const { return *m_shownRun; }
    const Query& shownQuery() const { return m_shownQuery; }
    /// The text of a row in the column with this key; empty if there is no such column.
    std::string cellText(std::size_t row, std::string_view key) const;

private:
    Definition m_definition;
    Job m_job;
    TablePane* m_pane = nullptr;
    RunPtr m_shownRun;
    Query m_shownQuery;
};

/// A card that explains the current row of another table, above a table of its details.
class DetailCard {
public:
    DetailCard(Workspace& workspace, const QString& name, TablePane::Options options);

    /// For the owner to place, which then owns it.
    Card* card() const { return m_card; }
    void show(const QString& title, const QString& explanation, Table details);
    /// Hides the card.
    void clear();

private:
    Sentences* m_explanation;
    TablePane* m_details;
    Card* m_card = nullptr;
};

} // namespace jitlens
