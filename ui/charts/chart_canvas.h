#pragma once

#include "charts/mark_steps.h"

#include <QWidget>

namespace jitlens {

/// Draws a chart on the screen and follows the pointer and the keys over it. Its minimum height is what the chart
/// needs.
class ChartCanvas : public QWidget {
    Q_OBJECT

public:
    ChartCanvas();

    void setChart(Chart chart);
    const Chart& chart() const { return m_chart; }
    void setZoom(std::optional<TimeRange> range);
    const std::optional<TimeRange>& zoom() const { return m_zoom; }
    void setFilterRange(std::optional<TimeRange> range);
    void setTitleInset(int width);
    /// Removes the band of a chosen time range.
    void clearRange();

    const ChartLayout& chartLayout();
    QSize sizeHint() const override;

signals:
    void zoomChanged();
    void rangeChosen(const jitlens::TimeRange& range, const QPoint& globalPosition);
    void markActivated(const jitlens::MarkIndex& index);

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
    void focusOutEvent(QFocusEvent* event) override;

private:
    Typography typography() const;
    LayoutOptions layoutOptions(int width) const;
    void invalidate();
    void setCurrent(std::optional<MarkIndex> mark);
    void describeCurrent(const QPoint& position);
    /// Brings the mark into view, makes it current and describes it.
    void pointAt(std::optional<MarkIndex> mark);
    void takeStep(MarkStep step, bool extendsRange);
    bool zoomByKey(const QKeyEvent& event);
    /// The first panel with a time axis; given a position, only if that lies among them.
    const PanelFrame* timeFrame(std::optional<QPointF> position = {});
    void zoomAbout(double moment, double factor, double shift);
    void shadeTime(QPainter& painter, const TimeRange& range, const QColor& colour);

    Chart m_chart;
    std::optional<TimeRange> m_zoom;
    std::optional<TimeRange> m_filterRange;
    Scale m_wholeTime;
    int m_titleInset = 0;
    mutable std::optional<int> m_preferredHeight;
    std::optional<ChartLayout> m_layout;
    QPixmap m_picture;
    std::optional<MarkIndex> m_current; ///< under the pointer, or reached by the keys
    /// Where the pointer lay when keys took over. Their tooltip may cover and uncover it, which is no move of the
    /// user's.
    std::optional<QPoint> m_restingPointer;
    std::optional<QPointF> m_pressed;
    std::optional<TimeRange> m_range; ///< being chosen
    Mark m_rangeAnchor;               ///< where keys began to choose it
};

} // namespace jitlens
