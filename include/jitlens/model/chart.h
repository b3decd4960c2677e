#pragma once

#include <jitlens/model/table.h>

// The one description of a chart that the screen, the image and the report draw. It holds plain text, never markup.
namespace jitlens {

/// A colour by its meaning, so that a tier or a run looks the same everywhere, in a light or a dark theme.
struct Colour {
    enum class Role : std::uint8_t {
        Accent,
        Muted,
        Good, ///< also a shrinking graph
        Bad,  ///< also a growing graph
        Warning,
        Tier,    ///< index: the Tier
        Verdict, ///< index: the Verdict
        Run,     ///< index: LabelledRun::colour
        Category,
    };
    Role role = Role::Accent;
    int index = 0;

    static Colour of(Tier tier) { return {Role::Tier, static_cast<int>(tier)}; }
    static Colour of(Verdict verdict) { return {Role::Verdict, static_cast<int>(verdict)}; }
    static Colour of(const LabelledRun& run) { return {Role::Run, run.colour}; }
    bool operator==(const Colour&) const = default;
};

enum class Shape : std::uint8_t {
    Bars,  ///< from `base` to `value`, at `at`; or from `at` to `until`, as in a histogram. Stack them through `base`
    Line,  ///< through (`at`, `value`), in order
    Steps, ///< like a line, holding each value until the next
    Points,
    Ranges, ///< a whisker from `base` to `value`: the spread of a group
    Spans,  ///< from `at` to `until` in the row `value`, labelled inside where there is room: a lane or an icicle
    Tally,  ///< events at `at`, which are counted in stacked bins that suit the zoom. A panel with one has only those
};

/// `at` and `until` lie on the domain axis, `base` and `value` on the value axis. A category is its index.
struct Mark {
    double at = 0;
    double value = 0;
    double base = 0;
    Maybe<double> until;
};

struct Series {
    std::string name; ///< in the legend; series of one name share an entry, and one without a name has none
    Shape shape = Shape::Bars;
    Colour colour;
    std::vector<Mark> marks; ///< any number: dense ones are binned when drawn
    /// Optional: what a mark stands for, shown on hover before its values.
    std::function<std::string(std::size_t mark)> label;
    std::function<Place(std::size_t mark)> place; ///< optional
    bool changes = false;                         ///< its bars are steps of a waterfall, so their lengths have a sign
    bool dashed = false;                          ///< a line that is a reference, or the lesser of two
};

struct Axis {
    std::string title;
    Unit unit = Unit::None;
    std::vector<std::string> categories; ///< if any, the axis has these in place of numbers; they may repeat
    bool isTime = false;                 ///< moments of the run in milliseconds: it zooms, in step across panels
    bool logarithmic = false;
    bool hidden = false;
    Maybe<double> reach; ///< a value that the axis shows even if no mark lies there: a capacity, the end of the run
};

/// A moment or a stretch of the domain axis, marked across a panel.
struct Marker {
    std::string name; ///< in the legend
    Colour colour;
    std::vector<Mark> marks; ///< `at`, and `until` for a stretch
};

struct Panel {
    std::string title;
    Axis domain;
    Axis values;
    bool horizontal = false; ///< the domain runs down the left, and bars grow to the right
    double weight = 1;       ///< its share of the height
    std::vector<Series> series;
    std::vector<Marker> markers;
};

/// Like a table, a chart may point into its runs, which must outlive it.
struct Chart {
    std::string title;
    std::string subtitle;
    std::vector<Panel> panels; ///< top to bottom
    std::string note;          ///< a caveat or an inference; with no panels, why there is nothing to draw
    /// With panels, what is missing from them; without, why there are none.
    std::optional<NotRecorded> notRecorded;
};

/// Every mark of a chart as a row.
Table chartData(const Chart& chart);

} // namespace jitlens
