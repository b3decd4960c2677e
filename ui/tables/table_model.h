#pragma once

#include <jitlens/model/table.h>

#include <QAbstractItemModel>

namespace jitlens {

/// Presents a Table, sorted and searched through vectors of row numbers. An index's internal id is its row's number
/// in the table.
class TableModel : public QAbstractItemModel {
public:
    /// The columns with `leadingKeys` come first. With `topRows` above 0, only that many rows show at the top level.
    TableModel(std::vector<std::string> leadingKeys, std::size_t topRows, QObject* parent);

    void setTable(Table table, std::function<std::string(std::size_t row)> explain = {});
    const Table& table() const { return m_table; }
    /// An empty key gives the table's own order.
    void sortBy(std::string key, Qt::SortOrder order);
    /// -1 for the table's own order.
    int sortColumn() const;
    Qt::SortOrder sortOrder() const { return m_sortOrder; }
    /// Keeps the rows that hold the text, and in a tree those above and below them.
    void setSearch(std::string text);
    bool isSearching() const { return !m_search.empty(); }

    bool isTree() const { return m_isTree; }
    std::size_t shownRowCount() const { return m_shown.size(); }
    /// The rows on show, each before those below it.
    std::vector<std::uint32_t> rowsInOrder() const;
    /// The number of rows above this one in the tree.
    int depthOf(std::size_t row) const;
    /// Invalid for a row that is not on show.
    QModelIndex indexOf(std::size_t row, int column = 0) const;
    static std::size_t rowOf(const QModelIndex& index) { return index.internalId(); }

    const Column& column(int section) const { return m_table.columns[m_sections[section].column]; }
    bool holdsNumbers(int section) const { return m_sections[section].numeric; }
    bool holdsAnything(int section) const { return m_sections[section].recorded; }
    /// The largest value of a cost column, for its bars.
    double largest(int section) const { return m_sections[section].largest; }
    /// The row with the largest value of a cost column, and for another column the first with any value.
    std::size_t longRow(int section) const { return m_sections[section].longRow; }
    Cell cell(const QModelIndex& index) const { return column(index.column()).cell(rowOf(index)); }
    Place placeOf(const QModelIndex& index) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    bool hasChildren(const QModelIndex& parent) const override { return rowCount(parent) > 0; }
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Section {
        std::size_t column = 0;
        bool numeric = false;
        bool recorded = false;
        double largest = 0;
        std::size_t longRow = 0;
    };

    void findSections();
    void findParents();
    void sortTopRows();
    void searchRows();
    void arrangeRows();
    std::size_t childCountOf(std::size_t row) const;
    /// Sorts them when they are first asked for: most branches of a large tree are never opened.
    std::span<const std::uint32_t> childrenOf(std::size_t row) const;
    std::uint32_t root() const { return static_cast<std::uint32_t>(m_table.rowCount); }

    std::vector<std::string> m_leadingKeys;
    std::size_t m_topRows;
    Table m_table;
    std::function<std::string(std::size_t row)> m_explain;
    std::vector<Section> m_sections;
    std::string m_sortKey;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    std::string m_search;
    bool m_isTree = false;

    std::vector<std::uint32_t> m_parents; ///< of each row; `root()` at the top
    std::vector<std::uint32_t> m_topSorted;
    std::vector<bool> m_kept;
    std::vector<std::uint32_t> m_starts;            ///< where in `m_shown` each row's children start, then the root's
    mutable std::vector<std::uint32_t> m_shown;     ///< the kept rows, with those of one parent as neighbours
    mutable std::vector<std::uint32_t> m_positions; ///< of each kept row among its siblings
    mutable std::vector<bool> m_awaitsSorting;      ///< by parent
};

} // namespace jitlens
