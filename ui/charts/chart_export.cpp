#include "charts/chart_painter.h"

#include <jitlens/model/error.h>
#include <jitlens/model/sharing.h>
#include <jitlens/ui/chart_export.h>
#include <jitlens/ui/theme.h>
#include <jitlens/ui/widgets.h>

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QRawFont>
#include <QSvgGenerator>

namespace jitlens {
namespace {

constexpr double usualWidth = 900;
constexpr double narrowestWidth = 400;
constexpr int usualDensity = 2;
constexpr int pixelsPerInch = 96;

/// A chart laid out for a file.
class Sheet {
public:
    Sheet(const Chart& chart, const ExportOptions& options)
        : m_type(exportTypography()), m_palette(options.dark ? darkPalette() : lightPalette()) {
        if (options.size) {
            fit(chart, options);
            return;
        }
        const ChartPlanner planner(chart, m_type, {usualWidth, options.zoom});
        m_layout = planner.layOut(planner.heights().preferred);
        m_size = m_layout.size.toSize();
    }

    QSize size() const { return m_size; }
    const QFont& font() const { return m_type.font(TextStyle::Body); }

    void paint(QPaintDevice& device, double density = 1) const {
        QPainter painter(&device);
        // A little more, as a PDF's page is rounded to whole points.
        painter.fillRect(QRectF(QPointF(), QSizeF(m_size + QSize(2, 2)) * density), m_palette.color(QPalette::Base));
        painter.scale(m_scale * density, m_scale * density);
        paintChart(painter, m_layout, m_type, m_palette);
    }

private:
    // Text grows with a large sheet, and shrinks a little before rows lose their labels, and further before any is cut.
    void fit(const Chart& chart, const ExportOptions& options) {
        m_size = *options.size;
        const double width = m_size.width();
        const double height = m_size.height();
        m_scale = std::min(std::max(1.0, std::min(width / 1100, height / 550)), width / narrowestWidth);
        while (true) {
            const ChartPlanner planner(chart, m_type, {width / m_scale, options.zoom});
            const ChartHeights needed = planner.heights();
            const double fitting = std::min(std::max(height / needed.legible, 0.75), height / needed.least);
            if (fitting >= m_scale) {
                m_layout = planner.layOut(height / m_scale);
                return;
            }
            m_scale = std::max(fitting * 0.999, m_scale * 0.85);
        }
    }

    Typography m_type;
    QPalette m_palette;
    ChartLayout m_layout;
    QSize m_size;
    double m_scale = 1;
};

/// Qt opens a group for each change of the painter's state, and most stay empty.
QByteArray withoutEmptyGroups(const QByteArray& svg) {
    constexpr std::string_view emptyEnd = ">\n</g>\n";
    const std::string_view text(svg.data(), static_cast<std::size_t>(svg.size()));
    std::string kept;
    for (std::size_t from = 0; from < text.size();) {
        const std::string_view piece = text.substr(from, text.find("<g ", from + 1) - from);
        const std::size_t tagEnd = piece.find('>');
        const bool empty = piece.starts_with("<g ") && piece.substr(tagEnd).starts_with(emptyEnd);
        kept += empty ? piece.substr(tagEnd + emptyEnd.size()) : piece;
        from += piece.size();
    }
    return QByteArray::fromStdString(kept);
}

QByteArray svgOf(const Chart& chart, const Sheet& sheet) {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(pixelsPerInch);
    generator.setSize(sheet.size());
    sheet.paint(generator);
    // Qt's own opening gives the size in millimetres, and does not escape a title in every version.
    const QString opening =
        QStringLiteral(R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%1" height="%2" )"
                       R"(viewBox="0 0 %1 %2"><title>%3</title>)")
            .arg(QString::number(sheet.size().width()), QString::number(sheet.size().height()),
                 lineOf(chart.title).toHtmlEscaped());
    // Qt may know the font by an alias, and the reader may not have it. Arial is narrow enough to stand in for any.
    const QByteArray family = "font-family=\"" + sheet.font().family().toUtf8() + '"';
    const QString families =
        QStringLiteral(R"(font-family="'%1', Arial, sans-serif")").arg(QRawFont::fromFont(sheet.font()).familyName());
    return opening.toUtf8() +
           withoutEmptyGroups(buffer.data().mid(buffer.data().indexOf("<defs"))).replace(family, families.toUtf8());
}

QByteArray pdfOf(const Chart& chart, const Sheet& sheet) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(lineOf(chart.title));
    writer.setCreator("jitlens");
    writer.setResolution(pixelsPerInch);
    const QSizeF points = QSizeF(sheet.size()) * 72 / pixelsPerInch;
    writer.setPageSize(QPageSize(points, QPageSize::Point, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    sheet.paint(writer);
    return buffer.data();
}

QByteArray csvOf(const Chart& chart) {
    QByteArray bytes;
    TableWriter writer(TableFormat::Csv, [&bytes](std::string_view text) {
        bytes.append(text.data(), static_cast<qsizetype>(text.size()));
    });
    writer.write(chartData(chart));
    writer.finish();
    return bytes;
}

} // namespace

ChartFormat chartFormatOf(const std::filesystem::path& path) {
    const QStringList suffixes = {".png", ".svg", ".pdf", ".csv"};
    const qsizetype index = suffixes.indexOf(pathToQt(path.extension()).toLower());
    if (index < 0) {
        throw UsageError(pathToQt(path).toStdString() + ": the name must end in .png, .svg, .pdf or .csv");
    }
    return static_cast<ChartFormat>(index);
}

QImage chartImage(const Chart& chart, const ExportOptions& options) {
    const Sheet sheet(chart, options);
    const int density = options.size ? 1 : usualDensity;
    QImage image(sheet.size() * density, QImage::Format_RGB32);
    if (image.isNull()) {
        throw std::bad_alloc();
    }
    sheet.paint(image, density);
    // So that a document shows it at the size of the SVG.
    const int dotsPerMetre = qRound(pixelsPerInch * density / 0.0254);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    return image;
}

QByteArray chartBytes(const Chart& chart, ChartFormat format, const ExportOptions& options) {
    switch (format) {
    case ChartFormat::Png: return pngOf(chartImage(chart, options));
    case ChartFormat::Svg: return svgOf(chart, Sheet(chart, options));
    case ChartFormat::Pdf: return pdfOf(chart, Sheet(chart, options));
    case ChartFormat::Csv: break;
    }
    return csvOf(chart);
}

void exportChart(const Chart& chart, const std::filesystem::path& path, std::span<const LabelledRun> runs,
                 const ExportOptions& options) {
    const QByteArray bytes = chartBytes(chart, chartFormatOf(path), options);
    writeFile(path, runs, [&bytes](const TextSink& sink) {
        sink({bytes.data(), static_cast<std::size_t>(bytes.size())});
    });
}

void exportReport(const Report& report, const std::filesystem::path& path, std::span<const LabelledRun> runs) {
    const auto drawSvg = [](const Chart& chart) { return chartBytes(chart, ChartFormat::Svg).toStdString(); };
    writeFile(path, runs, [&](const TextSink& sink) { writeHtml(report, drawSvg, sink); });
}

void prepareForCharts() {
    const std::string letters = "etaoinsrlcumpdhgyT C";
    const Panel panel{.title = letters, .series = {{letters + "1234()", Shape::Line, {}, {{0, 0}, {9, 9}}}}};
    QImage corner(500, 300, QImage::Format_RGB32);
    Sheet({"Timeline", letters + "0123456789", {panel}}, {}).paint(corner, usualDensity);
}

} // namespace jitlens
