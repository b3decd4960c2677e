#include "charts/thin_spans.h"

namespace jitlens {

ThinSpans::ThinSpans(const PanelFrame& frame) : m_frame(frame) {
    const Panel& panel = *frame.panel;
    if (!hasRows(panel) || panel.horizontal || frame.domain.logarithmic || std::abs(frame.values.slot()) < 1) {
        return;
    }
    m_pixelLength = 1 / frame.domain.slot();
    m_rows = std::ceil(frame.values.high);
    m_columns = static_cast<std::size_t>(frame.plot.width()) + 1;
    m_owners.resize(static_cast<std::size_t>(m_rows) * m_columns);
    constexpr double untouched = -1;
    std::vector<double> most(m_owners.size(), 0);
    for (const Series& series : panel.series) {
        std::vector<double> covered(series.shape == Shape::Spans ? m_owners.size() : 0, untouched);
        for (const Mark& span : covered.empty() ? std::span<const Mark>() : std::span(series.marks)) {
            if (holds(span)) {
                const auto column =
                    std::min(static_cast<std::size_t>((span.at - frame.domain.low) / m_pixelLength), m_columns - 1);
                double& length = covered[static_cast<std::size_t>(span.value) * m_columns + column];
                length = std::max(length, 0.0) + std::max(span.until.valueOr(span.at) - span.at, 0.0);
            }
        }
        for (std::size_t pixel = 0; pixel < covered.size(); ++pixel) {
            if (covered[pixel] >= most[pixel]) {
                most[pixel] = covered[pixel];
                m_owners[pixel] = &series;
            }
        }
    }
}

std::vector<QRectF> ThinSpans::boxesOf(const Series& series) const {
    std::vector<QRectF> boxes;
    for (std::size_t pixel = 0; pixel < m_owners.size(); ++pixel) {
        if (m_owners[pixel] != &series) {
            continue;
        }
        const std::size_t row = pixel / m_columns;
        const std::size_t column = pixel % m_columns;
        if (column == 0 || m_owners[pixel - 1] != &series) {
            boxes.push_back(m_frame.boxOf(series, {m_frame.domain.low, static_cast<double>(row)}));
            boxes.back().moveLeft(m_frame.plot.left() + static_cast<double>(column));
        }
        boxes.back().setWidth(boxes.back().width() + 1);
    }
    return boxes;
}

} // namespace jitlens
