#include "charts/chart_painter.h"

#include "charts/mark_painter.h"

#include <jitlens/ui/theme.h>

#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLegend>
#include <QLineSeries>
#include <QPainter>
#include <QValueAxis>

namespace jitlens {
namespace {

// Among a QChart's items, the grid lies at 2, the axes at 3 and the series at 4.
constexpr double underGrid = 1;
constexpr double overGrid = 2.5;
constexpr double overSeries = 10;

QColor inkOf(const QPalette& palette, double strength) {
    return blend(palette.color(QPalette::Base), palette.color(QPalette::Text), strength);
}

/// A layer of our own marks among the items of a QChart.
class MarkLayer : public QGraphicsItem {
public:
    MarkLayer(QChart& chart, double depth, std::function<void(QPainter&)> paint)
        : QGraphicsItem(&chart), m_area(chart.geometry()), m_paint(std::move(paint)) {
        setZValue(depth);
    }

    QRectF boundingRect() const override { return m_area; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) override {
        m_paint(*painter);
    }

private:
    QRectF m_area;
    std::function<void(QPainter&)> m_paint;
};

/// An axis that counts pixels from the plot's lower left, since those of Qt Charts cannot hold a repeated category or a
/// zero on a log scale. Its labels are ours too: Qt Charts would take them for HTML, and cut them short.
QAbstractAxis* makeAxis(const PanelFrame& frame, Qt::Orientation orientation, const QPalette& palette) {
    const bool across = orientation == Qt::Horizontal;
    const bool isDomain = across != frame.panel->horizontal;
    const Scale& scale = isDomain ? frame.domain : frame.values;
    const std::vector<double>& ticks = isDomain ? frame.domainTicks : frame.valueTicks;
    const double length = across ? frame.plot.width() : frame.plot.height();
    const auto offsetOf = [&](double tick) {
        return across ? scale.pixelOf(tick) - frame.plot.left() : frame.plot.bottom() - scale.pixelOf(tick);
    };
    auto* axis = new QValueAxis;
    // A little more, so that rounding cannot push out a tick at an end.
    axis->setRange(-1e-3, length + 1e-3);
    axis->setVisible(!ticks.empty());
    if (!ticks.empty()) {
        axis->setTickAnchor(offsetOf(ticks[0]));
        axis->setTickInterval(ticks.size() > 1 ? std::max(std::abs(offsetOf(ticks[1]) - offsetOf(ticks[0])), 1.0)
                                               : 2 * length);
        axis->setTickType(QValueAxis::TicksDynamic);
    }
    axis->setLabelsVisible(false);
    axis->setGridLinePen(QPen(inkOf(palette, 0.1), 1));
    axis->setLinePen(QPen(inkOf(palette, 0.4), 1));
    axis->setLineVisible(across && isDomain);
    return axis;
}

void addCurve(QChart& chart, const PanelFrame& frame, QPolygonF curve, const QPen& pen) {
    for (QPointF& point : curve) {
        point = {point.x() - frame.plot.left(), frame.plot.bottom() - point.y()};
    }
    auto* line = new QLineSeries;
    line->replace(curve);
    chart.addSeries(line);
    line->setPen(pen);
    for (QAbstractAxis* axis : chart.axes()) {
        line->attachAxis(axis);
    }
}

void addPanel(QGraphicsScene& scene, const PanelFrame& frame, const Typography& type, const QPalette& palette) {
    auto* chart = new QChart;
    scene.addItem(chart);
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    chart->addAxis(makeAxis(frame, Qt::Horizontal, palette), Qt::AlignBottom);
    chart->addAxis(makeAxis(frame, Qt::Vertical, palette), Qt::AlignLeft);
    std::vector<QPolygonF> curves;
    for (const Series& series : frame.panel->series) {
        curves.push_back(isCurve(series) ? curveOf(frame, series) : QPolygonF());
        if (curves.back().size() > 1 && !isDenseCurve(curves.back())) {
            addCurve(*chart, frame, curves.back(), curvePen(series, palette));
        }
    }
    chart->setPlotArea(frame.plot);
    chart->setGeometry(scene.sceneRect());
    chart->layout()->activate();
    new MarkLayer(*chart, underGrid,
                  [&frame, &palette, curves](QPainter& painter) { paintBackdrop(painter, frame, curves, palette); });
    new MarkLayer(*chart, overGrid, [&frame, &type, &palette, curves = std::move(curves)](QPainter& painter) {
        paintAreas(painter, frame, curves, type, palette);
    });
    new MarkLayer(*chart, overSeries, [&frame, &palette](QPainter& painter) { paintDots(painter, frame, palette); });
}

void paintSwatch(QPainter& painter, const Swatch& swatch, const QPalette& palette) {
    const Series sample{.colour = swatch.colour, .dashed = swatch.dashed};
    const QPointF centre = swatch.box.center();
    painter.setPen(Qt::NoPen);
    painter.setBrush(colourOf(swatch.colour, palette));
    switch (swatch.shape) {
    case Shape::Line:
    case Shape::Steps:
        painter.setPen(curvePen(sample, palette));
        painter.drawLine(QLineF(swatch.box.left(), centre.y(), swatch.box.right(), centre.y()));
        break;
    case Shape::Points: painter.drawEllipse(centre + QPointF(2, 0), 4, 4); break;
    case Shape::Ranges: painter.drawRect(QRectF(centre + QPointF(2, -6), QSizeF(2, 12))); break;
    default: painter.drawRoundedRect(swatch.box.adjusted(4, 0, 0, 0), 2, 2);
    }
}

void paintLabel(QPainter& painter, const Label& label, const Typography& type) {
    const QPointF baseline(label.box.left(), label.box.top() + type.metrics(label.style).ascent());
    if (label.slant == 0) {
        painter.drawText(baseline, label.text);
        return;
    }
    const QTransform upright = painter.worldTransform();
    painter.setWorldTransform(label.turn(), true);
    painter.drawText(baseline, label.text);
    painter.setWorldTransform(upright);
}

// By style, as each change of font or pen lengthens an SVG.
void paintLabels(QPainter& painter, const ChartLayout& layout, const Typography& type, const QPalette& palette) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette.color(QPalette::Base));
    for (const Label& label : layout.labels) {
        if (label.backed) {
            painter.drawRect(label.box.adjusted(-1, 1.5, 1, -1.5));
        }
    }
    for (const TextStyle style : {TextStyle::Title, TextStyle::Heading, TextStyle::Body, TextStyle::Quiet}) {
        painter.setFont(type.font(style));
        painter.setPen(inkOf(palette, style == TextStyle::Quiet ? 0.68 : 1));
        for (const Label& label : layout.labels) {
            if (label.style == style) {
                paintLabel(painter, label, type);
            }
        }
    }
}

} // namespace

void paintChart(QPainter& painter, const ChartLayout& layout, const Typography& type, const QPalette& palette) {
    const QRectF area(QPointF(), layout.size);
    QGraphicsScene scene(area);
    scene.setItemIndexMethod(QGraphicsScene::NoIndex);
    for (const PanelFrame& frame : layout.frames) {
        addPanel(scene, frame, type, palette);
    }
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    scene.render(&painter, area, area);
    painter.setPen(QPen(inkOf(palette, 0.4), 1));
    painter.drawLines(layout.rules.data(), static_cast<int>(layout.rules.size()));
    for (const Swatch& swatch : layout.swatches) {
        paintSwatch(painter, swatch, palette);
    }
    paintLabels(painter, layout, type, palette);
}

} // namespace jitlens
