#pragma once

#include "charts/hover.h"

// How keys go through a chart. Its marks lie on tracks, each in the order of the domain: a track is a row,
// all the bars of a panel, or any other series.
namespace jitlens {

enum class MarkStep : std::uint8_t {
    Next, ///< from the end of a track to the start of the next, so that it reaches every mark
    Previous,
    Ahead, ///< by a tenth of the domain on show
    Back,
    First,
    Last,
    NextTrack, ///< to its nearest mark
    PreviousTrack,
};

/// The step that a key means in this panel, if any: the arrows that run along the domain stay on the track.
std::optional<MarkStep> stepOfKey(int key, const Panel& panel);
/// None if there is no further mark that way.
std::optional<MarkIndex> steppedMark(const ChartLayout& layout, const MarkIndex& from, MarkStep step);
/// The first mark in view of the first panel from `panel` on that has one.
std::optional<MarkIndex> firstMarkInView(const ChartLayout& layout, std::size_t panel);

} // namespace jitlens
