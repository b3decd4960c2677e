#pragma once

#include "charts/chart_layout.h"

namespace jitlens {

struct MarkIndex {
    std::size_t panel = 0;
    std::size_t series = 0;
    std::size_t mark = 0;

    bool operator==(const MarkIndex&) const = default;
};

inline const Mark& markOf(const ChartLayout& layout, const MarkIndex& index) {
    return layout.frames[index.panel].panel->series[index.series].marks[index.mark];
}

/// The mark that somebody pointing here means.
std::optional<MarkIndex> markAt(const ChartLayout& layout, const QPointF& position);

/// The part of a mark that is in view.
QRectF visibleBoxOf(const ChartLayout& layout, const MarkIndex& index);

/// What the mark stands for and its values, in lines of plain text.
QStringList describeMark(const ChartLayout& layout, const MarkIndex& index);

/// Where a click on the mark leads.
Place placeOf(const ChartLayout& layout, const MarkIndex& index);

} // namespace jitlens
