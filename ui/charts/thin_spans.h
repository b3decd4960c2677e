#pragma once

#include "charts/panel_frame.h"

namespace jitlens {

/// The spans of a panel that are thinner than a pixel. Each pixel of a row goes to the series that covers most of it,
/// where otherwise the last one drawn would hide the rest.
class ThinSpans {
public:
    explicit ThinSpans(const PanelFrame& frame);

    /// Whether `boxesOf` stands in for this span.
    bool holds(const Mark& span) const {
        return span.until.valueOr(span.at) - span.at < m_pixelLength && span.at >= m_frame.domain.low &&
               span.at < m_frame.domain.high && span.value >= 0 && span.value < m_rows;
    }
    std::vector<QRectF> boxesOf(const Series& series) const;

private:
    const PanelFrame& m_frame;
    double m_pixelLength = 1; ///< on the domain axis
    double m_rows = 0;
    std::size_t m_columns = 0;
    std::vector<const Series*> m_owners; ///< row by row
};

} // namespace jitlens
