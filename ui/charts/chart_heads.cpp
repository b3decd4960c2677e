#include "charts/chart_text.h"

namespace jitlens {
namespace {

constexpr double swatchWidth = 14;
constexpr double swatchGap = 5;
constexpr double entryGap = 14;
constexpr int mostLegendLines = 3;

void appendLines(TextBlock& block, std::vector<Label> lines, double left) {
    for (Label& line : lines) {
        line.box.moveTo(left, block.height);
        block.height += line.box.height() + 2;
        block.labels.push_back(std::move(line));
    }
}

/// Sets entries side by side, in as many lines as they take.
class Flow {
public:
    Flow(const Typography& type, const LayoutOptions& options)
        : m_type(type), m_left(options.margin), m_right(options.width - options.margin), m_x(m_left) {}

    /// False if that would leave less than `reserve` of the last line.
    bool add(const QString& text, TextStyle style, std::optional<Swatch> swatch = {}, double reserve = 0) {
        const double indent = swatch ? swatchWidth + swatchGap : 0;
        Label label = m_type.label(text, style, m_right - m_left - indent);
        const double width = indent + label.box.width();
        const bool wraps = m_x > m_left && m_x + width > m_right;
        const int line = m_line + (wraps ? 1 : 0);
        const double x = wraps ? m_left : m_x;
        if (reserve > 0 && line + (x + width + reserve > m_right ? 1 : 0) >= mostLegendLines) {
            return false;
        }
        const double pitch = m_type.height() + 3;
        label.box.moveTo(x + indent, line * pitch);
        if (swatch) {
            swatch->box = QRectF(x, label.box.center().y() - 5, swatchWidth, 10);
            m_block.swatches.push_back(*swatch);
        }
        m_block.labels.push_back(std::move(label));
        m_block.height = (line + 1) * pitch;
        m_line = line;
        m_x = x + width + entryGap;
        return true;
    }
    TextBlock take() { return std::move(m_block); }

private:
    const Typography& m_type;
    double m_left;
    double m_right;
    double m_x;
    int m_line = 0;
    TextBlock m_block;
};

using LegendEntry = std::pair<QString, Swatch>;

std::vector<LegendEntry> legendOf(const Panel& panel, std::set<std::string>& listed) {
    std::vector<LegendEntry> entries;
    const auto add = [&](const std::string& name, const Swatch& swatch) {
        if (!name.empty() && listed.insert(name).second) {
            entries.emplace_back(lineOf(name), swatch);
        }
    };
    for (const Series& series : panel.series) {
        if (panel.series.size() > 1 || panel.values.hidden || series.name != panel.values.title) {
            add(series.name, {{}, series.colour, series.shape, series.dashed});
        }
    }
    for (const Marker& marker : panel.markers) {
        if (!marker.marks.empty()) {
            add(marker.name, {{}, marker.colour, marker.marks.front().until ? Shape::Spans : Shape::Ranges});
        }
    }
    return entries;
}

} // namespace

TextBlock headingOf(const Chart& chart, const Typography& type, const LayoutOptions& options) {
    const double room = options.width - 2 * options.margin;
    TextBlock block;
    appendLines(block, type.wrapped(lineOf(chart.title), TextStyle::Title, room - options.titleInset, 2),
                options.margin);
    if (options.titleInset > 0) {
        block.height = std::max(block.height, type.height(TextStyle::Title) + 4);
    }
    appendLines(block, type.wrapped(lineOf(chart.subtitle), TextStyle::Quiet, room, 3), options.margin);
    return block;
}

TextBlock footerOf(const Chart& chart, const Typography& type, const LayoutOptions& options) {
    constexpr std::size_t mostLines = 8;
    const double room = options.width - 2 * options.margin;
    TextBlock block;
    if (!chart.panels.empty() || options.withNotRecorded) {
        appendLines(block, type.wrapped(lineOf(chart.note), TextStyle::Quiet, room, mostLines), options.margin);
    }
    if (chart.notRecorded && options.withNotRecorded) {
        const NotRecorded& why = *chart.notRecorded;
        appendLines(block, type.wrapped(lineOf(why.sentence), TextStyle::Body, room, mostLines), options.margin);
        appendLines(block, type.wrapped(lineOf(why.flags), TextStyle::Heading, room, mostLines), options.margin);
    }
    return block;
}

TextBlock panelHeadOf(const Panel& panel, std::set<std::string>& listed, const Typography& type,
                      const LayoutOptions& options) {
    Flow flow(type, options);
    if (!panel.title.empty()) {
        flow.add(lineOf(panel.title), TextStyle::Heading);
    }
    const Axis& side = panel.horizontal ? panel.domain : panel.values;
    if (const std::string caption = captionOf(side); !side.hidden && !caption.empty() && caption != panel.title) {
        flow.add(lineOf(caption), TextStyle::Quiet);
    }
    const std::vector<LegendEntry> legend = legendOf(panel, listed);
    const auto rest = [&legend](std::size_t shown) { return QStringLiteral("and %1 more").arg(legend.size() - shown); };
    const double reserve = type.width(rest(0)) + entryGap;
    for (std::size_t index = 0; index < legend.size(); ++index) {
        if (!flow.add(legend[index].first, TextStyle::Body, legend[index].second, reserve)) {
            flow.add(rest(index), TextStyle::Quiet);
            break;
        }
    }
    return flow.take();
}

} // namespace jitlens
