#include "charts/chart_painter.h"

#include <jitlens/model/error.h>
#include <jitlens/model/output.h>
#include <jitlens/ui/chart_export.h>
#include <jitlens/ui/theme.h>
#include <jitlens/ui/widgets.h>

#include <QApplication>
#include <QBuffer>
#include <QImageWriter>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace jitlens {
namespace {

constexpr double usualWidth = 900;
constexpr double narrowestWidth = 400;
constexpr int pixelsPerInch = 96;

/// A chart laid out for a file.
class Sheet {
public:
    Sheet(const Chart& chart, const ExportOptions& options)
        : m_type(QFont(QFontInfo(QApplication::font()).family()), 12),
          m_palette(options.dark ? darkPalette() : lightPalette()) {
        if (options.size) {
            fit(chart, options);
            return;
        }
        const ChartPlanner planner(chart, m_type, {usualWidth, options.zoom});
        m_layout = planner.layOut(planner.heights().preferred);
        m_size = m_layout.size.toSize();
    }

    QSize size() const { return m_size; }
    QString fontFamily() const { return m_type.font(TextStyle::Body).family(); }

    void paint(QPaintDevice& device, double density = 1) const {
        QPainter painter(&device);
        painter.fillRect(QRectF(QPointF(), QSizeF(m_size) * density), m_palette.color(QPalette::Base));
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

QByteArray pngOf(const QImage& image) {
    QBuffer buffer;
    QImageWriter writer(&buffer, "png");
    // Flat colours pack well at zlib's quickest level.
    writer.setCompression(12);
    if (!writer.write(image)) {
        throw Error("the chart cannot be made into a PNG: " + writer.errorString().toStdString());
    }
    return buffer.data();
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
    QByteArray body = buffer.data().mid(buffer.data().indexOf("<defs"));
    // The reader may not have our font.
    const QByteArray family = "font-family=\"" + sheet.fontFamily().toUtf8();
    return opening.toUtf8() + body.replace(family + '"', family + ", Verdana, sans-serif\"");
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
    const int density = options.size ? 1 : 2;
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

} // namespace jitlens
