#pragma once

#include "snapshot/words.h"

#include <functional>

// The tables and columns of the run's schema with their types taken away, so that one loop saves or loads them all.
namespace jitlens::snapshot {

/// The name of the table that has a row for each string.
inline constexpr std::string_view stringTable = "strings";

/// Where the two parts of a run that are no `Rows` are held as if they were.
struct Extras {
    struct StringLength {
        std::uint32_t bytes = 0;
    };
    Rows<Vm> vm;
    Rows<StringLength> strings;
};

struct ColumnLayout {
    std::string_view name;
    bool real = false;
    Word defaultWord = 0;
    std::string_view target; ///< the table that an id points into; empty for other columns
    Word highest = 0;        ///< for other columns
    /// Both work on the rows from `first` on.
    std::function<void(const Run& run, const Extras& extras, std::size_t first, std::span<Word> words)> get;
    /// Returns the highest word.
    std::function<Word(Run& run, Extras& extras, std::size_t first, std::span<const Word> words)> set;
};

struct TableLayout {
    std::string_view name;
    std::size_t rowBytes = 0;
    std::function<std::size_t(const Run& run, const Extras& extras)> size;
    std::function<void(Run& run, Extras& extras, std::size_t rows)> resize;
    std::vector<ColumnLayout> columns;
};

std::span<const TableLayout> tableLayouts();

} // namespace jitlens::snapshot
