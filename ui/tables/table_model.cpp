#include "tables/table_model.h"

#include "tables/glossary.h"
#include "tables/row_order.h"

#include <jitlens/ui/widgets.h>

namespace jitlens {

TableModel::TableModel(std::vector<std::string> leadingKeys, std::size_t topRows, QObject* parent)
    : QAbstractItemModel(parent), m_leadingKeys(std::move(leadingKeys)), m_topRows(topRows) {
    arrangeRows();
}

void TableModel::setTable(Table table, std::function<std::string(std::size_t row)> explain) {
    beginResetModel();
    m_table = std::move(table);
    m_explain = std::move(explain);
    findSections();
    findParents();
    sortTopRows();
    searchRows();
    arrangeRows();
    endResetModel();
}

void TableModel::sortBy(std::string key, Qt::SortOrder order) {
    beginResetModel();
    m_sortKey = std::move(key);
    m_sortOrder = order;
    sortTopRows();
    arrangeRows();
    endResetModel();
}

int TableModel::sortColumn() const {
    for (int section = 0; section < columnCount(); ++section) {
        if (column(section).key == m_sortKey) {
            return section;
        }
    }
    return -1;
}

void TableModel::setSearch(std::string text) {
    beginResetModel();
    m_search = std::move(text);
    searchRows();
    arrangeRows();
    endResetModel();
}

void TableModel::findSections() {
    m_sections.clear();
    for (std::size_t i = 0; i < m_table.columns.size(); ++i) {
        const Column& each = m_table.columns[i];
        if (each.style == ColumnStyle::Hidden) {
            continue;
        }
        Section section{.column = i};
        const bool hasBars = each.style == ColumnStyle::Cost;
        for (std::size_t row = 0; row < m_table.rowCount && (hasBars || !section.recorded); ++row) {
            const Cell value = each.cell(row);
            if (!section.recorded || std::abs(value.number().value_or(0)) > section.largest) {
                section.longRow = row;
            }
            section.recorded |=
                value.recorded() && !(std::holds_alternative<std::string>(value) && value.text().empty());
            if (const auto number = value.number(); number && !std::holds_alternative<bool>(value)) {
                section.numeric = each.style != ColumnStyle::Tier;
                section.largest = std::max(section.largest, std::abs(*number));
            }
        }
        m_sections.push_back(section);
    }
    std::ranges::stable_sort(m_sections, {}, [this](const Section& section) {
        return std::ranges::find(m_leadingKeys, m_table.columns[section.column].key);
    });
}

void TableModel::findParents() {
    m_parents.assign(m_table.rowCount, root());
    m_isTree = false;
    if (!m_table.depth) {
        return;
    }
    std::vector<std::pair<int, std::uint32_t>> path;
    for (std::uint32_t row = 0; row < root(); ++row) {
        const int depth = m_table.depth(row);
        while (!path.empty() && path.back().first >= depth) {
            path.pop_back();
        }
        if (!path.empty()) {
            m_parents[row] = path.back().second;
            m_isTree = true;
        }
        path.emplace_back(depth, row);
    }
}

void TableModel::sortTopRows() {
    m_topSorted = firstRows(m_table.rowCount);
    std::erase_if(m_topSorted, [this](std::uint32_t row) { return m_parents[row] != root(); });
    if (const int section = sortColumn(); section >= 0) {
        sortRows(column(section), m_topSorted, m_sortOrder == Qt::DescendingOrder);
    }
}

void TableModel::searchRows() {
    m_kept = isSearching() ? rowsContaining(m_table, m_search) : std::vector<bool>(m_table.rowCount, true);
    if (!isSearching() || !m_isTree) {
        return;
    }
    for (std::uint32_t row = 0; row < root(); ++row) {
        m_kept[row] = m_kept[row] || (m_parents[row] != root() && m_kept[m_parents[row]]);
    }
    for (std::uint32_t row = root(); row-- > 0;) {
        if (m_kept[row] && m_parents[row] != root()) {
            m_kept[m_parents[row]] = true;
        }
    }
}

void TableModel::arrangeRows() {
    std::vector<std::uint32_t> counts(m_table.rowCount + 2);
    m_positions.resize(m_table.rowCount);
    for (const std::uint32_t row : m_topSorted) {
        if (m_kept[row]) {
            m_positions[row] = counts[root()]++;
        }
    }
    for (std::uint32_t row = 0; m_isTree && row < root(); ++row) {
        if (m_kept[row] && m_parents[row] != root()) {
            m_positions[row] = counts[m_parents[row]]++;
        }
    }
    m_awaitsSorting.assign(m_table.rowCount + 1, sortColumn() >= 0);
    m_awaitsSorting[root()] = false;
    m_starts.resize(counts.size());
    std::exclusive_scan(counts.begin(), counts.end(), m_starts.begin(), 0U);
    m_shown.resize(m_starts.back());
    for (std::uint32_t row = 0; row < root(); ++row) {
        if (m_kept[row]) {
            m_shown[m_starts[m_parents[row]] + m_positions[row]] = row;
        }
    }
}

std::size_t TableModel::childCountOf(std::size_t row) const {
    const std::size_t count = m_starts[row + 1] - m_starts[row];
    return row == root() && m_topRows > 0 ? std::min(count, m_topRows) : count;
}

std::span<const std::uint32_t> TableModel::childrenOf(std::size_t row) const {
    const std::span children = std::span(m_shown).subspan(m_starts[row], childCountOf(row));
    if (children.size() > 1 && m_awaitsSorting[row]) {
        m_awaitsSorting[row] = false;
        sortRows(column(sortColumn()), children, m_sortOrder == Qt::DescendingOrder);
        for (std::uint32_t position = 0; position < children.size(); ++position) {
            m_positions[children[position]] = position;
        }
    }
    return children;
}

std::vector<std::uint32_t> TableModel::rowsInOrder() const {
    std::vector<std::uint32_t> rows;
    std::vector<std::uint32_t> waiting{root()};
    while (!waiting.empty()) {
        const std::uint32_t row = waiting.back();
        waiting.pop_back();
        if (row != root()) {
            rows.push_back(row);
        }
        const auto children = childrenOf(row);
        waiting.insert(waiting.end(), children.rbegin(), children.rend());
    }
    return rows;
}

int TableModel::depthOf(std::size_t row) const {
    int depth = 0;
    for (; m_parents[row] != root(); row = m_parents[row]) {
        ++depth;
    }
    return depth;
}

QModelIndex TableModel::indexOf(std::size_t row, int column) const {
    if (row >= m_table.rowCount || !m_kept[row]) {
        return {};
    }
    const std::span siblings = childrenOf(m_parents[row]);
    return m_positions[row] < siblings.size() ? createIndex(static_cast<int>(m_positions[row]), column, row)
                                              : QModelIndex();
}

Place TableModel::placeOf(const QModelIndex& index) const {
    return index.isValid() && m_table.place ? m_table.place(rowOf(index)) : Place();
}

QModelIndex TableModel::index(int row, int column, const QModelIndex& parent) const {
    const auto children = childrenOf(parent.isValid() ? rowOf(parent) : root());
    if (row < 0 || row >= std::ssize(children) || column < 0 || column >= std::ssize(m_sections) ||
        parent.column() > 0) {
        return {};
    }
    return createIndex(row, column, quintptr{children[row]});
}

QModelIndex TableModel::parent(const QModelIndex& child) const {
    return child.isValid() ? indexOf(m_parents[rowOf(child)]) : QModelIndex();
}

int TableModel::rowCount(const QModelIndex& parent) const {
    if (parent.column() > 0 || m_sections.empty()) {
        return 0;
    }
    return static_cast<int>(childCountOf(parent.isValid() ? rowOf(parent) : root()));
}

int TableModel::columnCount(const QModelIndex& /*parent*/) const {
    return static_cast<int>(m_sections.size());
}

Qt::ItemFlags TableModel::flags(const QModelIndex& index) const {
    return index.isValid() ? Qt::ItemIsEnabled | Qt::ItemIsSelectable : Qt::NoItemFlags;
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (index.isValid() && role == Qt::DisplayRole) {
        return toQt(displayText(cell(index), column(index.column()).unit));
    }
    if (index.isValid() && role == Qt::WhatsThisRole && m_explain) {
        return toQt(m_explain(rowOf(index)));
    }
    return {};
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole: return toQt(column(section).title);
    case Qt::ToolTipRole: return plainToolTip(toQt(meaningOf(column(section))));
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | (holdsNumbers(section) ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    default: return {};
    }
}

} // namespace jitlens
