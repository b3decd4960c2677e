#pragma once

#include <jitlens/model/chart.h>

#include <QWidget>

class QMenu;

namespace jitlens {

/// Shows any chart, with its title, legend, hover values, zoom and Export menu, or the sentence that stands in for it.
/// It scrolls if it has too little height for the chart's rows.
class ChartPane : public QWidget {
    Q_OBJECT

public:
    explicit ChartPane(QWidget* parent = nullptr);
    ~ChartPane() override;

    /// `runs` are the open runs: the pane keeps them alive for the chart, and no export overwrites their files.
    /// The zoom stays if the runs and the title do.
    void setChart(Chart chart, std::vector<LabelledRun> runs);
    void clear();
    const Chart& chart() const;

    /// The part of the time axes on show; none for all of it. Dragging and the wheel set it too.
    void setZoom(std::optional<TimeRange> range);
    std::optional<TimeRange> zoom() const;

    /// Whether a dragged range offers "Filter" beside "Zoom". It is off at first, and a drag zooms at once.
    void setOffersFilter(bool offers);
    /// Dims the time axes outside the range that filters the other pages.
    void setFilterRange(std::optional<TimeRange> range);

    /// Writes what is on show in the format that the suffix names. Throws Error or UsageError.
    void exportTo(const std::filesystem::path& path) const;
    QMenu* exportMenu() const;

    /// Where a mark is drawn, in the pane's coordinates.
    QPoint positionOf(std::size_t panel, std::size_t series, std::size_t mark) const;

    /// As high as the chart would like to be.
    QSize sizeHint() const override;

signals:
    /// A mark that leads somewhere was clicked.
    void placeActivated(const jitlens::Place& place);
    /// Any mark was clicked.
    void markActivated(std::size_t panel, std::size_t series, std::size_t mark);
    void filterRequested(const jitlens::TimeRange& range);

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace jitlens
