#include "snapshot/layout.h"

#include "core/run_schema.h"

#include <algorithm>

namespace jitlens::snapshot {
namespace {

template <class Row>
std::string_view tableNameOf() {
    std::string_view name = stringTable;
    schema::forEach(schema::tables, [&name](const auto& table) {
        if constexpr (std::is_same_v<decltype(table.of(std::declval<Run&>())), Rows<Row>&>) {
            name = table.name;
        }
    });
    return name;
}

/// `rowsOf(run, extras)` gives the table.
template <class Row, class RowsOf, class Field>
ColumnLayout columnLayout(RowsOf rowsOf, const Field& field) {
    const Row blank;
    using Coder = Codec<std::remove_cvref_t<decltype(field.of(blank))>>;
    ColumnLayout column{
        .name = field.name, .real = std::is_base_of_v<RealCodec, Coder>, .defaultWord = Coder::encode(field.of(blank))};
    if constexpr (requires { typename Coder::Target; }) {
        column.target = tableNameOf<typename Coder::Target>();
    } else {
        column.highest = Coder::highest;
    }
    column.get = [rowsOf, field](const Run& run, const Extras& extras, std::size_t first, std::span<Word> words) {
        const Row* row = rowsOf(run, extras).data() + first;
        for (Word& word : words) {
            word = Coder::encode(field.of(*row++));
        }
    };
    column.set = [rowsOf, field](Run& run, Extras& extras, std::size_t first, std::span<const Word> words) {
        Row* row = rowsOf(run, extras).data() + first;
        const Field local = field; // which no store to a row can change, so it stays in a register
        Word highest = 0;
        for (const Word word : words) {
            highest = std::max(highest, word);
            local.of(*row++) = Coder::decode(word);
        }
        return highest;
    };
    return column;
}

template <class Row, class RowsOf, class Fields>
TableLayout tableLayout(std::string_view name, RowsOf rowsOf, const Fields& fields) {
    TableLayout table{
        .name = name,
        .rowBytes = sizeof(Row),
        .size = [rowsOf](const Run& run, const Extras& extras) { return rowsOf(run, extras).size(); },
        .resize = [rowsOf](Run& run, Extras& extras, std::size_t rows) { rowsOf(run, extras).resize(rows); }};
    schema::forEach(fields, [&](const auto& field) { table.columns.push_back(columnLayout<Row>(rowsOf, field)); });
    return table;
}

std::vector<TableLayout> makeLayouts() {
    std::vector<TableLayout> tables;
    tables.push_back(tableLayout<Extras::StringLength>(
        stringTable, [](auto& /*run*/, auto& extras) -> auto& { return extras.strings; },
        std::tuple{schema::field("length", &Extras::StringLength::bytes)}));
    tables.push_back(tableLayout<Vm>(
        "vm", [](auto& /*run*/, auto& extras) -> auto& { return extras.vm; }, schema::fields<Vm>));
    schema::forEach(schema::tables, [&tables](const auto& table) {
        using Row = typename std::remove_cvref_t<decltype(table.of(std::declval<Run&>()))>::value_type;
        tables.push_back(tableLayout<Row>(
            table.name, [table](auto& run, auto& /*extras*/) -> auto& { return table.of(run); }, schema::fields<Row>));
    });
    return tables;
}

} // namespace

std::span<const TableLayout> tableLayouts() {
    static const std::vector<TableLayout> tables = makeLayouts();
    return tables;
}

} // namespace jitlens::snapshot
