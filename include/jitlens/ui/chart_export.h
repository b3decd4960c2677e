#pragma once

#include <jitlens/model/chart.h>

#include <QImage>
#include <QSize>

// Charts as files. All of it needs a QApplication and runs on its thread.
namespace jitlens {

struct Report;

enum class ChartFormat : std::uint8_t { Png, Svg, Pdf, Csv };

/// By the file's suffix, in any case. Throws UsageError for any other.
ChartFormat chartFormatOf(const std::filesystem::path& path);

struct ExportOptions {
    /// A PNG's size in pixels. With none, the chart gets the height that its rows need, at double resolution.
    std::optional<QSize> size;
    bool dark = false;
    std::optional<TimeRange> zoom; ///< of the time axes
};

QImage chartImage(const Chart& chart, const ExportOptions& options = {});

/// An opaque image as a PNG file.
QByteArray pngOf(QImage pixels);

/// The content of a file in this format.
QByteArray chartBytes(const Chart& chart, ChartFormat format, const ExportOptions& options = {});

/// Writes the format that the suffix names, whole or not at all, and never over an input of `runs`. Throws Error.
void exportChart(const Chart& chart, const std::filesystem::path& path, std::span<const LabelledRun> runs,
                 const ExportOptions& options = {});

/// Writes the report as HTML with its charts, under the same terms.
void exportReport(const Report& report, const std::filesystem::path& path, std::span<const LabelledRun> runs);

/// Loads the fonts and code that the first chart would wait for.
void prepareForCharts();

} // namespace jitlens
