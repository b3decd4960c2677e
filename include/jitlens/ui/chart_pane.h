#pragma once

#include <jitlens/model/chart.h>
#include <jitlens/ui/workspace.h>

#include <QWidget>

class QMenu;
class QScrollArea;
class QToolButton;

namespace jitlens {

class ChartCanvas;
class Notice;
struct MarkIndex;

/// Shows any chart, with its title, legend, hover values, zoom and Export menu, or the sentence that stands in for it.
/// It scrolls if it has too little height for the chart's rows.
class ChartPane : public QWidget {
    Q_OBJECT

public:
    struct Options {
        bool staysOnPage = false;  ///< a mark selects its place, and does not go to that place's page
        bool offersFilter = false; ///< a chosen time range offers "Filter" beside "Zoom"; else it zooms at once
    };

    /// `name` is the object's name.
    ChartPane(Workspace& workspace, const QString& name, Options options);
    ChartPane(Workspace& workspace, const QString& name);

    /// The pane keeps the open runs alive for the chart. The zoom stays if the title and the runs' labels do.
    void setChart(Chart chart);
    const Chart& chart() const;

    /// The part of the time axes on show; none for all of it.
    std::optional<TimeRange> zoom() const;
    /// Dims the time axes outside the range that filters the other pages.
    void setFilterRange(std::optional<TimeRange> range);

    /// Where a mark is drawn, in the pane's coordinates.
    QPoint positionOf(std::size_t panel, std::size_t series, std::size_t mark) const;
    /// As high as the chart would like to be.
    QSize sizeHint() const override;

signals:
    void markActivated(std::size_t panel, std::size_t series, std::size_t mark);

private:
    QMenu* makeExportMenu();
    void askAndExport(const QString& suffix);
    void offerRange(const TimeRange& range, const QPoint& position);
    void activate(const MarkIndex& index);
    void showButtons();

    Workspace& m_workspace;
    Options m_options;
    std::vector<LabelledRun> m_runs;
    ChartCanvas* m_canvas;
    QScrollArea* m_scroller;
    Notice* m_notice;
    Notice* m_caveat;
    QToolButton* m_resetZoom;
    QToolButton* m_export;
};

} // namespace jitlens
