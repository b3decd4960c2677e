#include <jitlens/model/table.h>

namespace jitlens {

std::optional<double> Cell::number() const {
    if (const auto* whole = std::get_if<std::int64_t>(this)) {
        return static_cast<double>(*whole);
    }
    const auto* real = std::get_if<double>(this);
    return real != nullptr ? std::optional(*real) : std::nullopt;
}

std::string_view Cell::text() const {
    if (const auto* view = std::get_if<std::string_view>(this)) {
        return *view;
    }
    const auto* owned = std::get_if<std::string>(this);
    return owned != nullptr ? *owned : std::string_view();
}

std::string displayText(const Cell& cell, Unit unit) {
    if (const std::optional<double> number = cell.number()) {
        return formatQuantity(*number, unit);
    }
    if (const auto* flag = std::get_if<bool>(&cell)) {
        return *flag ? "yes" : "no";
    }
    return cell.recorded() ? std::string(cell.text()) : "–";
}

} // namespace jitlens
