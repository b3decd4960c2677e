#include "charts/chart_canvas.h"

#include "charts/chart_painter.h"

#include <jitlens/ui/widgets.h>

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
        escaped.push_back(inShortLines(line).toHtmlEscaped());
    }
    escaped.front() = "<b>" + escaped.front() + "</b>";
    return "<p style='white-space:pre'>" + escaped.join("<br>") + "</p>";
}

} // namespace

ChartCanvas::ChartCanvas() {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
}

void ChartCanvas::setChart(Chart chart) {
    m_chart = std::move(chart);
    m_wholeTime = timeScaleOf(m_chart, {});
    m_preferredHeight.reset();
    m_pressed.reset();
    m_range.reset();
    setAccessibleName(lineOf(m_chart.title));
    invalidate();
}

void ChartCanvas::invalidate() {
    m_layout.reset();
    m_picture = {};
    setCurrent({});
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

void ChartCanvas::clearRange() {
    m_range.reset();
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

void ChartCanvas::shadeTime(QPainter& painter, const TimeRange& range, const QColor& colour) {
    for (const PanelFrame& frame : chartLayout().frames) {
        if (runsAlongTime(frame)) {
            const auto xOf = [&frame](Millis moment) {
                return std::clamp(frame.domain.pixelOf(moment.count()), frame.plot.left(), frame.plot.right());
            };
            painter.fillRect(
                QRectF(QPointF(xOf(range.from), frame.plot.top()), QPointF(xOf(range.to), frame.plot.bottom())),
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
    if (m_filterRange) {
        QColor veil = palette().color(QPalette::Base);
        veil.setAlphaF(0.7F);
        shadeTime(painter, {Millis::min(), m_filterRange->from}, veil);
        shadeTime(painter, {m_filterRange->to, Millis::max()}, veil);
    }
    if (m_range) {
        QColor band = palette().color(QPalette::Highlight);
        band.setAlphaF(0.25F);
        shadeTime(painter, *m_range, band);
    }
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(palette().color(QPalette::Highlight));
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }
    if (m_current) {
        const QRectF box = visibleBoxOf(layout, *m_current);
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

void ChartCanvas::setCurrent(std::optional<MarkIndex> mark) {
    if (std::exchange(m_current, mark) == mark) {
        return;
    }
    if (!mark) {
        QToolTip::hideText();
    }
    setCursor(mark && placeOf(chartLayout(), *mark) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    update();
}

void ChartCanvas::describeCurrent(const QPoint& position) {
    if (const QStringList lines = m_current ? describeMark(chartLayout(), *m_current) : QStringList(); !lines.empty()) {
        QToolTip::showText(mapToGlobal(position), toolTipOf(lines), this);
        setAccessibleDescription(lines.join(". "));
    }
}

void ChartCanvas::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        m_pressed = event->position();
        clearRange();
    }
}

void ChartCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (event->globalPosition().toPoint() == m_restingPointer) {
        return;
    }
    m_restingPointer.reset();
    const QPointF position = event->position();
    const PanelFrame* frame = m_pressed ? timeFrame(m_pressed) : nullptr;
    if (frame != nullptr && (m_range || std::abs(position.x() - m_pressed->x()) >= QApplication::startDragDistance())) {
        const auto momentAt = [frame](double x) {
            return Millis(frame->domain.valueAt(std::clamp(x, frame->plot.left(), frame->plot.right())));
        };
        m_range = TimeRange{momentAt(std::min(m_pressed->x(), position.x())),
                            momentAt(std::max(m_pressed->x(), position.x()))};
        setCurrent({});
        update();
        return;
    }
    setCurrent(markAt(chartLayout(), position));
    describeCurrent(position.toPoint());
}

void ChartCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !std::exchange(m_pressed, std::nullopt)) {
        return;
    }
    if (m_range && m_range->from < m_range->to) {
        emit rangeChosen(TimeRange(*m_range), event->globalPosition().toPoint());
    } else if (const std::optional<MarkIndex> mark = markAt(chartLayout(), event->position()); mark && !m_range) {
        emit markActivated(*mark);
    }
}

void ChartCanvas::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    setZoom({});
}

void ChartCanvas::leaveEvent(QEvent* /*event*/) {
    if (!m_restingPointer) {
        setCurrent({});
    }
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

void ChartCanvas::pointAt(std::optional<MarkIndex> mark) {
    if (!mark) {
        return;
    }
    // Tallies are counted only as far as the view goes, so their marks stay the same.
    if (const PanelFrame& frame = chartLayout().frames[mark->panel];
        m_zoom && runsAlongTime(frame) && !frame.tallied && !frame.isInView(markOf(chartLayout(), *mark))) {
        const double offset = markOf(chartLayout(), *mark).at - std::midpoint(frame.domain.low, frame.domain.high);
        zoomAbout(0, 1, offset / (frame.domain.high - frame.domain.low));
    }
    const QRect box = visibleBoxOf(chartLayout(), *mark).toAlignedRect();
    m_restingPointer = QCursor::pos();
    scrollIntoView(*this, box);
    setCurrent(mark);
    describeCurrent({box.center().x(), box.bottom()});
}

void ChartCanvas::takeStep(MarkStep step, bool extendsRange) {
    const ChartLayout& layout = chartLayout();
    if (!m_current) {
        pointAt(firstMarkInView(layout, 0));
        return;
    }
    const std::optional<MarkIndex> next = steppedMark(layout, *m_current, step);
    if (!extendsRange || !runsAlongTime(layout.frames[m_current->panel])) {
        clearRange();
    } else if (next && runsAlongTime(layout.frames[next->panel])) {
        m_rangeAnchor = m_range ? m_rangeAnchor : markOf(layout, *m_current);
        const Mark& end = markOf(layout, *next);
        m_range = TimeRange{Millis(std::min(m_rangeAnchor.at, end.at)),
                            Millis(std::max(m_rangeAnchor.until.valueOr(m_rangeAnchor.at), end.until.valueOr(end.at)))};
    }
    pointAt(next ? next : m_current);
}

bool ChartCanvas::zoomByKey(const QKeyEvent& event) {
    const PanelFrame* frame = timeFrame();
    const int key = frame != nullptr ? event.key() : Qt::Key_unknown;
    if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        const std::optional<MarkIndex> kept = m_current;
        const bool keepsMoment = kept && runsAlongTime(chartLayout().frames[kept->panel]);
        zoomAbout(keepsMoment ? markOf(chartLayout(), *kept).at : std::midpoint(frame->domain.low, frame->domain.high),
                  key == Qt::Key_Minus ? 2 : 0.5, 0);
        // The bins of a tally are others now.
        pointAt(kept && chartLayout().frames[kept->panel].tallied ? firstMarkInView(chartLayout(), kept->panel) : kept);
        return true;
    }
    if (event.modifiers().testFlag(Qt::ControlModifier) && (key == Qt::Key_Left || key == Qt::Key_Right)) {
        zoomAbout(0, 1, key == Qt::Key_Left ? -0.2 : 0.2);
        return true;
    }
    return false;
}

void ChartCanvas::keyPressEvent(QKeyEvent* event) {
    if (m_chart.panels.empty() || event->modifiers().testFlag(Qt::AltModifier)) {
        event->ignore();
        return;
    }
    if (zoomByKey(*event)) {
        return;
    }
    const int key = event->key();
    const bool chooses = key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space;
    if (const std::optional<MarkStep> step = stepOfKey(key, m_chart.panels[m_current ? m_current->panel : 0])) {
        takeStep(*step, event->modifiers().testFlag(Qt::ShiftModifier));
    } else if (chooses && m_range) {
        const QPointF corner = m_current ? visibleBoxOf(chartLayout(), *m_current).bottomRight() : rect().center();
        QToolTip::hideText();
        emit rangeChosen(TimeRange(*m_range), mapToGlobal(corner.toPoint()));
    } else if (chooses && m_current) {
        emit markActivated(MarkIndex(*m_current));
    } else if (key == Qt::Key_Escape && m_range) {
        clearRange();
    } else if (key == Qt::Key_Escape && m_zoom) {
        setZoom({});
    } else {
        event->ignore();
    }
}

void ChartCanvas::focusOutEvent(QFocusEvent* event) {
    setCurrent({});
    QWidget::focusOutEvent(event);
}

} // namespace jitlens
