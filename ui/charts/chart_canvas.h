#pragma once

#include "charts/hover.h"

#include <QWidget>

namespace jitlens {

/// Draws a chart on the screen and follows the pointer over it. Its minimum height is what the chart needs.
class ChartCanvas : public QWidget {
    Q_OBJECT

public:
    /// The chart must outlive the canvas.
    explicit ChartCanvas(const Chart& chart);

    /// To be called when the chart has changed.
    void reset();
    void setZoom(std::optional<TimeRange> range);
    const std::optional<TimeRange>& zoom() const { return m_zoom; }
    void setFilterRange(std::optional<TimeRange> range);
    void setTitleInset(int width);
    /// Removes the band that a drag has left.
    void clearDrag();

    const ChartLayout& chartLayout();
    QSize sizeHint() const override;

signals:
    void zoomChanged();
    void rangeDragged(const jitlens::TimeRange& range, const QPoint& globalPosition);
    void markClicked(const jitlens::MarkIndex& index);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    Typography typography() const;
    LayoutOptions layoutOptions(int width) const;
    void invalidate();
    void setHovered(std::optional<MarkIndex> mark);
    /// The first panel with a time axis; given a position, only if that lies among them.
    const PanelFrame* timeFrame(std::optional<QPointF> position = {});
    void zoomAbout(double moment, double factor, double shift);
    void shadeTime(QPainter& painter, double from, double to, const QColor& colour);

    const Chart& m_chart;
    std::optional<TimeRange> m_zoom;
    std::optional<TimeRange> m_filterRange;
    Scale m_wholeTime;
    int m_titleInset = 0;
    mutable std::optional<int> m_preferredHeight;
    std::optional<ChartLayout> m_layout;
    QPixmap m_picture;
    std::optional<MarkIndex> m_hovered;
    std::optional<QPointF> m_pressed;
    std::optional<std::pair<double, double>> m_drag; ///< from and to, in pixels
};

} // namespace jitlens
