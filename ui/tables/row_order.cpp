#include "tables/row_order.h"

#include <absl/container/flat_hash_map.h>

#include <charconv>
#include <cmath>
#include <deque>

namespace jitlens {
namespace {

char foldedLetter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Numbers the distinct texts of a column in order of their first appearance.
class DistinctTexts {
public:
    std::uint32_t numberOf(const Cell& cell) {
        std::string_view text = cell.text();
        if (const auto found = m_numbers.find(text); found != m_numbers.end()) {
            return found->second;
        }
        if (std::holds_alternative<std::string>(cell)) {
            text = m_owned.emplace_back(text);
        }
        m_texts.push_back(text);
        return m_numbers[text] = static_cast<std::uint32_t>(m_texts.size() - 1);
    }

    /// For each number, its text's place in the alphabet.
    std::vector<std::uint32_t> ranks() const {
        std::vector<std::pair<std::string, std::uint32_t>> order;
        order.reserve(m_texts.size());
        for (const std::string_view text : m_texts) {
            std::string& folded = order.emplace_back(text, static_cast<std::uint32_t>(order.size())).first;
            std::ranges::transform(folded, folded.begin(), foldedLetter);
        }
        std::ranges::sort(order);
        std::vector<std::uint32_t> ranks(order.size());
        for (std::uint32_t rank = 0; rank < order.size(); ++rank) {
            ranks[order[rank].second] = rank;
        }
        return ranks;
    }

private:
    absl::flat_hash_map<std::string_view, std::uint32_t> m_numbers;
    std::vector<std::string_view> m_texts;
    std::deque<std::string> m_owned;
};

struct SortKey {
    double value = 0;
    std::uint32_t row = 0;
};

bool containsFolded(std::string_view text, std::string_view foldedPart) {
    const auto same = [](char letter, char folded) { return foldedLetter(letter) == folded; };
    return std::search(text.begin(), text.end(), foldedPart.begin(), foldedPart.end(), same) != text.end();
}

} // namespace

std::vector<std::uint32_t> firstRows(std::size_t count) {
    std::vector<std::uint32_t> rows(count);
    std::iota(rows.begin(), rows.end(), 0U);
    return rows;
}

void sortRows(const Column& column, std::span<std::uint32_t> rows, bool descending) {
    std::vector<SortKey> numbers;
    std::vector<SortKey> texts;
    std::vector<SortKey> missing;
    DistinctTexts distinct;
    for (const std::uint32_t row : rows) {
        const Cell cell = column.cell(row);
        if (const bool* flag = std::get_if<bool>(&cell)) {
            numbers.push_back({*flag ? 1.0 : 0.0, row});
        } else if (const auto number = cell.number(); number && !std::isnan(*number)) {
            numbers.push_back({*number, row});
        } else if (!cell.text().empty()) {
            texts.push_back({static_cast<double>(distinct.numberOf(cell)), row});
        } else {
            missing.push_back({0, row});
        }
    }
    const std::vector<std::uint32_t> ranks = distinct.ranks();
    for (SortKey& key : texts) {
        key.value = ranks[static_cast<std::size_t>(key.value)];
    }
    auto next = rows.begin();
    const double sign = descending ? -1 : 1;
    for (std::vector<SortKey>* keys : {&numbers, &texts, &missing}) {
        std::ranges::stable_sort(*keys, {}, [sign](const SortKey& key) { return sign * key.value; });
        next = std::ranges::transform(*keys, next, &SortKey::row).out;
    }
}

std::vector<bool> rowsContaining(const Table& table, std::string_view text) {
    std::string part(text);
    std::ranges::transform(part, part.begin(), foldedLetter);
    std::int64_t id = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), id);
    const bool isId = parsed.ec == std::errc() && parsed.ptr == text.data() + text.size();

    std::vector<bool> found(table.rowCount);
    // A view points into the run, so its address and length identify its text.
    absl::flat_hash_map<std::pair<const char*, std::size_t>, bool> known;
    const auto holds = [&](const Cell& cell) {
        if (const auto* view = std::get_if<std::string_view>(&cell)) {
            const auto [entry, isNew] = known.try_emplace({view->data(), view->size()});
            return entry->second = isNew ? containsFolded(*view, part) : entry->second;
        }
        const auto* number = std::get_if<std::int64_t>(&cell);
        return number != nullptr ? isId && *number == id : containsFolded(cell.text(), part);
    };
    for (const Column& column : table.columns) {
        if (column.style == ColumnStyle::Hidden || column.unit != Unit::None) {
            continue;
        }
        for (std::size_t row = 0; row < table.rowCount; ++row) {
            found[row] = found[row] || holds(column.cell(row));
        }
    }
    return found;
}

Table withRows(Table table, std::vector<std::uint32_t> chosen) {
    const auto rows = std::make_shared<const std::vector<std::uint32_t>>(std::move(chosen));
    for (Column& column : table.columns) {
        column.cell = [rows, cell = std::move(column.cell)](std::size_t row) { return cell((*rows)[row]); };
    }
    if (table.place) {
        table.place = [rows, place = std::move(table.place)](std::size_t row) { return place((*rows)[row]); };
    }
    table.rowCount = rows->size();
    table.depth = nullptr;
    return table;
}

} // namespace jitlens
