#include "charts/chart_canvas.h"

#include "charts/chart_painter.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace jitlens {
namespace {

constexpr double shortestZoomMs = 0.01;

bool runsAlongTime(const PanelFrame& frame) {
    return isTimePanel(*frame.panel) && !frame.panel->horizontal;
}

QString toolTipOf(const QStringList& lines) {
    QStringList escaped;
    for (const QString& line : lines) {
        escaped.push_back((line.size() > 140 ? line.left(139) + "…" : line).toHtmlEscaped());
    }
    escaped.front() = "<b>" + escaped.front() + "</b>";
    return "<p style='white-space:pre'>" + escaped.join("<br>") + "</p>";
}

} // namespace

ChartCanvas::ChartCanvas(const Chart& chart) : m_chart(chart) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
}

void ChartCanvas::reset() {
    m_wholeTime = timeScaleOf(m_chart, {});
    m_preferredHeight.reset();
    m_pressed.reset();
    m_drag.reset();
    setAccessibleName(lineOf(m_chart.title));
    invalidate();
}

void ChartCanvas::invalidate() {
    m_layout.reset();
    m_picture = {};
    setHovered({});
    update();
}

void ChartCanvas::setZoom(std::optional<TimeRange> range) {
    if (range && range->to < range->from + Millis(shortestZoomMs)) {
        range->to = range->from + Millis(shortestZoomMs);
    }
    if (std::exchange(m_zoom, range) != range) {
        invalidate();
        emit zoomChanged();
    }
}

void ChartCanvas::setFilterRange(std::optional<TimeRange> range) {
    m_filterRange = range;
    update();
}

void ChartCanvas::setTitleInset(int width) {
    if (std::exchange(m_titleInset, width) != width) {
        invalidate();
    }
}

void ChartCanvas::clearDrag() {
    m_drag.reset();
    update();
}

Typography ChartCanvas::typography() const {
    return {font(), std::max(fontInfo().pixelSize() * 12 / 13, 11)};
}

LayoutOptions ChartCanvas::layoutOptions(int width) const {
    return {.width = static_cast<double>(width),
            .zoom = m_zoom.value_or(TimeRange{Millis(m_wholeTime.low), Millis(m_wholeTime.high)}),
            .margin = 6,
            .titleInset = static_cast<double>(m_titleInset),
            .withNotRecorded = false};
}

const ChartLayout& ChartCanvas::chartLayout() {
    if (!m_layout) {
        const Typography type = typography();
        const ChartPlanner planner(m_chart, type, layoutOptions(std::max(width(), 120)));
        const ChartHeights heights = planner.heights();

        // This may resize the canvas at once, so it comes first.
        setMinimumHeight(static_cast<int>(heights.legible));
        m_layout = planner.layOut(std::max<double>(height(), heights.legible));
    }
    return *m_layout;
}

QSize ChartCanvas::sizeHint() const {
    constexpr int usualWidth = 480;
    if (!m_preferredHeight) {
        const Typography type = typography();
        m_preferredHeight = qCeil(ChartPlanner(m_chart, type, layoutOptions(usualWidth)).heights().preferred);
    }
    return {usualWidth, *m_preferredHeight};
}

void ChartCanvas::shadeTime(QPainter& painter, double from, double to, const QColor& colour) {
    for (const PanelFrame& frame : chartLayout().frames) {
        if (runsAlongTime(frame)) {
            painter.fillRect(frame.plot & QRectF(QPointF(from, frame.plot.top()), QPointF(to, frame.plot.bottom())),
                             colour);
        }
    }
}

void ChartCanvas::paintEvent(QPaintEvent* /*event*/) {
    const ChartLayout& layout = chartLayout();
    if (m_picture.isNull() || m_picture.devicePixelRatio() != devicePixelRatio()) {
        m_picture = QPixmap(size() * devicePixelRatio());
        m_picture.setDevicePixelRatio(devicePixelRatio());
        m_picture.fill(palette().color(QPalette::Base));
        QPainter painter(&m_picture);
        paintChart(painter, layout, typography(), palette());
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_picture);
    if (const PanelFrame* frame = timeFrame(); frame != nullptr && m_filterRange) {
        QColor veil = palette().color(QPalette::Base);
        veil.setAlphaF(0.7F);
        const auto pixelOf = [&](Millis moment) {
            return std::clamp<double>(frame->domain.pixelOf(moment.count()), 0, width());
        };
        shadeTime(painter, 0, pixelOf(m_filterRange->from), veil);
        shadeTime(painter, pixelOf(m_filterRange->to), width(), veil);
    }
    if (m_drag) {
        QColor band = palette().color(QPalette::Highlight);
        band.setAlphaF(0.25F);
        shadeTime(painter, m_drag->first, m_drag->second, band);
    }
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(palette().color(QPalette::Highlight));
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }
    if (m_hovered) {
        const QRectF box = visibleBoxOf(layout, *m_hovered);
        const double around = box.isNull() ? 5 : 1;
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(palette().color(QPalette::Text), 1.3));
        painter.drawRoundedRect(box.adjusted(-around, -around, around, around), around, around);
    }
}

void ChartCanvas::resizeEvent(QResizeEvent* /*event*/) {
    invalidate();
}

void ChartCanvas::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        invalidate();
    }
}

const PanelFrame* ChartCanvas::timeFrame(std::optional<QPointF> position) {
    const PanelFrame* first = nullptr;
    QRectF area;
    for (const PanelFrame& frame : chartLayout().frames) {
        if (runsAlongTime(frame)) {
            first = first != nullptr ? first : &frame;
            area |= frame.plot.adjusted(-20, -4, 20, 20);
        }
    }
    return !position || area.contains(*position) ? first : nullptr;
}

void ChartCanvas::setHovered(std::optional<MarkIndex> mark) {
    if (std::exchange(m_hovered, mark) == mark) {
        return;
    }
    if (!mark) {
        QToolTip::hideText();
    }
    setCursor(mark && placeOf(chartLayout(), *mark) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    update();
}

void ChartCanvas::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        m_pressed = event->position();
        clearDrag();
    }
}

void ChartCanvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF position = event->position();
    const PanelFrame* frame = m_pressed ? timeFrame(m_pressed) : nullptr;
    if (frame != nullptr && (m_drag || std::abs(position.x() - m_pressed->x()) >= QApplication::startDragDistance())) {
        const auto within = [frame](double x) { return std::clamp(x, frame->plot.left(), frame->plot.right()); };
        m_drag = std::minmax({within(m_pressed->x()), within(position.x())});
        setHovered({});
        update();
        return;
    }
    setHovered(markAt(chartLayout(), position));
    if (const QStringList lines = m_hovered ? describeMark(chartLayout(), *m_hovered) : QStringList(); !lines.empty()) {
        QToolTip::showText(event->globalPosition().toPoint(), toolTipOf(lines), this);
    }
}

void ChartCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !std::exchange(m_pressed, std::nullopt)) {
        return;
    }
    if (const PanelFrame* frame = timeFrame(); m_drag && frame != nullptr && m_drag->first < m_drag->second) {
        const TimeRange range{Millis(frame->domain.valueAt(m_drag->first)),
                              Millis(frame->domain.valueAt(m_drag->second))};
        emit rangeDragged(range, event->globalPosition().toPoint());
    } else if (const std::optional<MarkIndex> mark = markAt(chartLayout(), event->position()); mark && !m_drag) {
        emit markClicked(*mark);
    }
}

void ChartCanvas::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    setZoom({});
}

void ChartCanvas::leaveEvent(QEvent* /*event*/) {
    setHovered({});
}

/// Scales the time on show by `factor`, and moves it by `shift` of its length.
void ChartCanvas::zoomAbout(double moment, double factor, double shift) {
    const Scale shown = m_zoom ? Scale{m_zoom->from.count(), m_zoom->to.count()} : m_wholeTime;
    const double length = (shown.high - shown.low) * factor;
    if (length >= (m_wholeTime.high - m_wholeTime.low) * 0.999) {
        setZoom({});
        return;
    }
    const double wanted = moment - (moment - shown.low) * factor + length * shift;
    const double from = std::clamp(wanted, m_wholeTime.low, m_wholeTime.high - length);
    setZoom(TimeRange{Millis(from), Millis(from + length)});
}

void ChartCanvas::wheelEvent(QWheelEvent* event) {
    const PanelFrame* frame = timeFrame(event->position());
    const QPointF turns = QPointF(event->angleDelta()) / 120;
    const bool sideways = std::abs(turns.x()) > std::abs(turns.y());
    if (frame != nullptr && event->modifiers().testFlag(Qt::ControlModifier)) {
        zoomAbout(frame->domain.valueAt(event->position().x()), std::pow(0.75, turns.y()), 0);
    } else if (frame != nullptr && m_zoom && (sideways || event->modifiers().testFlag(Qt::ShiftModifier))) {
        zoomAbout(0, 1, -0.1 * (sideways ? turns.x() : turns.y()));
    } else {
        event->ignore();
    }
}

void ChartCanvas::keyPressEvent(QKeyEvent* event) {
    const PanelFrame* frame = event->modifiers().testFlag(Qt::AltModifier) ? nullptr : timeFrame();
    const int key = frame != nullptr ? event->key() : Qt::Key_unknown;
    if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoomAbout((frame->domain.low + frame->domain.high) / 2, key == Qt::Key_Minus ? 2 : 0.5, 0);
    } else if (m_zoom && (key == Qt::Key_Left || key == Qt::Key_Right)) {
        zoomAbout(0, 1, key == Qt::Key_Left ? -0.2 : 0.2);
    } else if (m_zoom && key == Qt::Key_Escape) {
        setZoom({});
    } else {
        event->ignore();
    }
}

} // namespace jitlens
