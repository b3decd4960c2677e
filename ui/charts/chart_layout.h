#pragma once

#include "charts/panel_frame.h"
#include "charts/typography.h"

namespace jitlens {

/// The sample of a series in a legend.
struct Swatch {
    QRectF box;
    Colour colour;
    Shape shape = Shape::Bars;
    bool dashed = false;
};

/// Where everything of a chart goes at one size. No two labels overlap, and none leaves the size.
struct ChartLayout {
    QSizeF size;
    std::vector<PanelFrame> frames; ///< one for each panel
    std::vector<Label> labels;
    std::vector<Swatch> swatches;
    std::vector<QLineF> rules; ///< the base of bars, and ticks where not every category has a label
};

struct LayoutOptions {
    double width = 0;
    std::optional<TimeRange> zoom;
    double margin = 16;
    double titleInset = 0;       ///< room for buttons at the right of the title
    bool withNotRecorded = true; ///< the window shows that in a widget, with a button to copy the flags
};

struct ChartHeights {
    double least = 0;     ///< with only some of its rows labelled
    double legible = 0;   ///< with all
    double preferred = 0; ///< when nothing limits it
};

/// Text and swatches, placed from a top of zero.
struct TextBlock {
    std::vector<Label> labels;
    std::vector<Swatch> swatches;
    double height = 0;
};

/// Lays out a chart of one width, at any height. The chart and the typography must outlive it.
class ChartPlanner {
public:
    ChartPlanner(const Chart& chart, const Typography& typography, const LayoutOptions& options);

    ChartHeights heights() const;
    ChartLayout layOut(double height) const;

private:
    struct PanelPlan {
        PanelFrame frame;
        Extent valueExtent;
        std::size_t rows = 0; ///< down the left side; 0 where that has numbers
        bool hasFoot = true;  ///< false where the next panel shows their common axis
        TextBlock head;
        TextBlock foot;
        std::vector<QLineF> leaders;
        double headroom = 0;
        ChartHeights plotHeights;
        double tallest = 0;
    };

    void planScales();
    void planColumns();
    double gutterOf(const PanelPlan& plan) const;
    void planFoot(PanelPlan& plan) const;
    void planHeights(PanelPlan& plan) const;
    double fixedHeight() const;
    std::vector<double> plotHeights(double room) const;
    void placeSide(const PanelPlan& plan, PanelFrame& frame, ChartLayout& layout) const;

    const Chart& m_chart;
    const Typography& m_type;
    LayoutOptions m_options;
    TextBlock m_heading;
    TextBlock m_footer;
    std::vector<PanelPlan> m_plans;
};

} // namespace jitlens
