#pragma once

#include <jitlens/model/table.h>
#include <jitlens/ui/workspace.h>

#include <QWidget>

class QLineEdit;

namespace jitlens {

class Notice;
class RowView;
class TableModel;

/// Shows any table, flat or as a tree, with sorting, copying and export. Rows are numbered as in the table, however
/// they are sorted. The table's runs must outlive it, which a Page sees to.
class TablePane : public QWidget {
    Q_OBJECT

public:
    /// What takes the user to the place of a row. Enter and a double click do so too, except with `Never`.
    enum class Lead : std::uint8_t {
        OnClick,
        OnLink, ///< for a master table: a click selects the row, unless it is on a method's name
        Never,  ///< the owner listens to `rowActivated`
    };

    struct Options {
        Lead lead = Lead::OnClick;
        bool searchable = false;
        /// Above 0: only that many rows, in a pane exactly as high as they are, for a page that scrolls as a whole.
        std::size_t topRows = 0;
        /// The keys of the columns on show at first, in this order; none means all. The user can change the choice.
        std::vector<std::string> columns;
        /// How many levels of a tree start expanded; by default all, unless the tree is large.
        std::optional<int> expandedLevels;
    };

    /// `name` is the object's name, and the key under which the columns are remembered.
    TablePane(Workspace& workspace, const QString& name, Options options);
    TablePane(Workspace& workspace, const QString& name);

    /// Keeps the sort column and the search text. No row is current afterwards. `explain` gives a row's tooltip.
    void setTable(Table table, std::function<std::string(std::size_t row)> explain = {});
    const Table& table() const;

    /// Expands this many levels of the tree on show.
    void expand(int levels);

    std::optional<std::size_t> currentRow() const;
    /// Selects a row and scrolls to it, without leading anywhere.
    void setCurrentRow(std::size_t row);
    /// The same for the first row whose place passes the test; false if there is none.
    bool setCurrentPlace(const std::function<bool(const Place&)>& test);

signals:
    void currentRowChanged(std::size_t row);
    void rowHovered(std::size_t row);
    void rowActivated(std::size_t row);

private:
    QWidget* makeSearchBox();
    void connectView();
    void activate(const QModelIndex& index);
    void showRows();

    Workspace& m_workspace;
    Options m_options;
    TableModel* m_model;
    RowView* m_view;
    QLineEdit* m_search = nullptr;
    Notice* m_notice;
    Notice* m_note;
};

} // namespace jitlens
