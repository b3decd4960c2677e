#include "charts/chart_layout.h"
#include "charts/mark_painter.h"
#include "charts/mark_steps.h"
#include "support/charts.h"

#include <jitlens/ui/chart_export.h>
#include <jitlens/ui/theme.h>

#include <QSvgRenderer>
#include <QXmlStreamReader>

#include <gmock/gmock.h>

#include <set>

namespace jitlens::test {
namespace {

using testing::ElementsAre;

void expectCleanLabels(const Chart& chart, double width) {
    const Typography type = exportTypography();
    const ChartPlanner planner(chart, type, {width});
    const ChartHeights heights = planner.heights();
    for (const double height : {heights.least, heights.legible, heights.preferred}) {
        const std::vector<Label> labels = planner.layOut(height).labels;
        std::vector<QPolygonF> outlines;
        std::vector<QRectF> bounds;
        for (Label label : labels) {
            SCOPED_TRACE(chart.title + " at " + std::to_string(width) + " x " + std::to_string(height) + ": " +
                         label.text.toStdString());
            label.box.adjust(0.1, 0.1, -0.1, -0.1);
            outlines.push_back(label.outline());
            bounds.push_back(outlines.back().boundingRect());
            ASSERT_TRUE(label.text.isEmpty() || QRectF(0, 0, width, height).contains(bounds.back()));
            for (std::size_t other = 0; other + 1 < bounds.size(); ++other) {
                ASSERT_FALSE(bounds[other].intersects(bounds.back()) && outlines[other].intersects(outlines.back()))
                    << "overlaps " << labels[other].text.toStdString();
            }
        }
    }
}

std::vector<std::string> tickLabels(const Scale& scale, Unit unit, int intervals) {
    std::vector<std::string> labels;
    for (const Tick& tick : ticksOf(scale, unit, intervals)) {
        labels.push_back(tick.label.toStdString());
    }
    return labels;
}

std::vector<std::string> svgTexts(const QByteArray& svg) {
    std::vector<std::string> texts;
    QXmlStreamReader reader(svg);
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement &&
            (reader.name() == u"text" || reader.name() == u"title")) {
            texts.push_back(reader.readElementText().toStdString());
        }
    }
    EXPECT_FALSE(reader.hasError()) << reader.errorString().toStdString();
    return texts;
}

Chart denseChart(Shape shape) {
    Series series{"dense", shape};
    for (int index = 0; index < 200'000; ++index) {
        const double at = index;
        series.marks.push_back({at, shape == Shape::Spans ? index % 3 : 1 + std::fmod(at * 7919, 1000), 0, at + 1});
    }
    return {.title = "Dense", .panels = {{.domain = {.isTime = true}, .series = {std::move(series)}}}};
}

} // namespace

TEST(ChartLayout, NoLabelOfAnyChartIsCutOrOverlapsAtAnySize) {
    const LabelledRun run = labelledSample("hotspot/memstat-jdk25.log.zst");
    for (const ChartView& view : views().charts) {
        const Chart chart = view.make({&run, 1}, {});
        for (const double width : {280, 530, 1500}) {
            expectCleanLabels(chart, width);
        }
    }
}

TEST(ChartLayout, TwoHundredRunsStayReadable) {
    std::vector<LabelledRun> runs(200, labelledSample("hotspot/osr-jdk8.log.zst"));
    for (std::size_t index = 0; index < runs.size(); ++index) {
        runs[index].label = "nightly-build-number-" + std::to_string(index);
    }
    for (const std::string_view name : {"compile-time", "node-growth"}) {
        expectCleanLabels(chartView(name).make(runs, {}), 700);
    }
}

TEST(ChartLayout, ShortenedNamesKeepWhatTellsThemApart) {
    const Panel panel{.domain = {.categories = {"nightly-benchmark-base-1-temurin-jdk25.log",
                                                "nightly-benchmark-new-12-temurin-jdk25.log"}},
                      .horizontal = true,
                      .series = {{.marks = {{0, 1}, {1, 2}}}}};
    EXPECT_THAT(svgTexts(chartBytes({.panels = {panel}}, ChartFormat::Svg, {.size = QSize(400, 200)})),
                testing::IsSupersetOf({testing::HasSubstr("base-1"), testing::HasSubstr("new-12")}));
}

TEST(ChartLayout, ALongNameTakesTwoLinesBeforeItIsShortened) {
    const Panel panel{.domain = {.categories = {"PoolWriter$WriteableConstantPool.writeConstant", "Attr.visit"}},
                      .horizontal = true,
                      .series = {{.marks = {{0, 1}, {1, 2}}}}};
    EXPECT_THAT(svgTexts(chartBytes({.panels = {panel}}, ChartFormat::Svg, {.size = QSize(480, 200)})),
                testing::IsSupersetOf({"PoolWriter$WriteableConstantPool.", "writeConstant", "Attr.visit"}));
}

TEST(MarkSteps, NextAndPreviousReachEveryMarkOfEveryChart) {
    const LabelledRun run = labelledSample("hotspot/osr-jdk8.log.zst");
    const Typography type = exportTypography();
    for (const ChartView& view : views().charts) {
        const Chart chart = view.make({&run, 1}, {});
        const ChartLayout layout = ChartPlanner(chart, type, {900}).layOut(900);
        std::size_t marks = 0;
        for (const PanelFrame& frame : layout.frames) {
            for (const Series& series : frame.panel->series) {
                marks += series.marks.size();
            }
        }
        std::size_t reached = 0;
        std::optional<MarkIndex> before;
        for (auto mark = firstMarkInView(layout, 0); mark; mark = steppedMark(layout, *mark, MarkStep::Next)) {
            ASSERT_TRUE(steppedMark(layout, *mark, MarkStep::Previous) == std::exchange(before, mark)) << chart.title;
            ++reached;
        }
        EXPECT_EQ(reached, marks) << chart.title;
    }
}

TEST(ChartLayout, APixelOfThinSpansGoesToTheSeriesThatCoversMost) {
    Chart chart = denseChart(Shape::Spans);
    Series rare{"rare", Shape::Spans, {Colour::Role::Bad}};
    for (int at = 0; at < 200'000; at += 50) {
        rare.marks.push_back({at * 1.0, 1, 0, at + 1.0});
    }
    chart.panels[0].series.push_back(rare);
    const Typography type = exportTypography();
    const ChartPlanner planner(chart, type, {900});
    const QPointF middle = planner.layOut(planner.heights().preferred).frames[0].pointAt(90'000, 1);
    EXPECT_EQ(chartImage(chart).pixelColor((middle * 2).toPoint()), colourOf({}, lightPalette()));
}

TEST(ChartLayout, PanelsOverTheSameNumbersShareOneAxis) {
    const Axis ids{"GC id"};
    const Chart chart{.panels = {{.domain = ids, .series = {{.shape = Shape::Line, .marks = {{0, 1}, {4, 2}}}}},
                                 {.domain = ids, .series = {{.shape = Shape::Line, .marks = {{1, 1}, {6, 2}}}}}}};
    const Typography type = exportTypography();
    const ChartLayout layout = ChartPlanner(chart, type, {600}).layOut(400);
    EXPECT_EQ(layout.frames[0].domain.pixelOf(3), layout.frames[1].domain.pixelOf(3));
    EXPECT_EQ(std::ranges::count(layout.labels, "GC id", &Label::text), 1);
}

TEST(ChartLayout, TicksAreRoundAndInOneUnit) {
    EXPECT_THAT(tickLabels({0, 2270}, Unit::Milliseconds, 5), ElementsAre("0", "0.5 s", "1.0 s", "1.5 s", "2.0 s"));
    EXPECT_THAT(tickLabels({0, 2}, Unit::Count, 8), ElementsAre("0", "1", "2"));
    EXPECT_THAT(tickLabels({-3000, 4100}, Unit::Nodes, 4), ElementsAre("-2,000", "0", "2,000", "4,000"));
    EXPECT_THAT(tickLabels({10, 1e4, true}, Unit::Bytes, 8), ElementsAre("10 B", "100 B", "1 kB", "10 kB"));
}

TEST(ChartLayout, ALineKeepsItsPeakWhenThinnedAndEndsAtTheZoom) {
    Chart chart = denseChart(Shape::Line);
    chart.panels[0].series[0].marks[77'777].value = 5000;
    const Typography type = exportTypography();
    const PanelFrame frame =
        ChartPlanner(chart, type, {600, TimeRange{Millis(50'000.5), Millis(90'000.5)}}).layOut(400).frames[0];
    const QPolygonF curve = curveOf(frame, chart.panels[0].series[0]);
    EXPECT_LT(curve.size(), 4 * 600);
    EXPECT_NEAR(curve.boundingRect().top(), frame.values.pixelOf(5000), 1e-6);
    EXPECT_NEAR(curve.front().x(), frame.plot.left(), 1e-6);
    EXPECT_NEAR(curve.back().x(), frame.plot.right(), 1e-6);
}

TEST(ChartLayout, TalliesAreBinnedForTheZoom) {
    const Chart chart = denseChart(Shape::Tally);
    const Panel whole = talliedPanel(chart.panels[0], {0, 200'000}, 100);
    EXPECT_EQ(barSum(whole), 200'000);
    EXPECT_EQ(whole.values.title, " per 2 s");
    EXPECT_EQ(talliedPanel(chart.panels[0], {1000, 1500}, 100).series[0].marks[0].value, 5);
}

TEST(ChartExport, AnSvgOfDenseMarksIsSmall) {
    for (const Shape shape : {Shape::Bars, Shape::Steps, Shape::Points, Shape::Spans}) {
        const QByteArray svg = chartBytes(denseChart(shape), ChartFormat::Svg, {.size = QSize(420, 220)});
        EXPECT_LT(svg.size(), 1'000'000);
        EXPECT_TRUE(QSvgRenderer(svg).isValid());
    }
}

TEST(ChartExport, APngHoldsExactlyThePixels) {
    const Chart chart = sampleChart("timeline", "hotspot/tour-jdk8.log.zst");
    for (const ExportOptions& options : {ExportOptions(), ExportOptions{.size = QSize(333, 201), .dark = true}}) {
        const QImage read = QImage::fromData(chartBytes(chart, ChartFormat::Png, options));
        const QImage drawn = chartImage(chart, options);
        EXPECT_TRUE(read == drawn);
        EXPECT_EQ(read.dotsPerMeterX(), drawn.dotsPerMeterX());
    }
}

TEST(ChartExport, MarkupStaysTextAndCategoriesMayRepeat) {
    const Panel panel{.domain = {.categories = {"A.<init>", "A.<init>", "bell\a"}},
                      .horizontal = true,
                      .series = {{"<b>x</b>", Shape::Bars, {}, {{0, 1}, {1, 2}, {2, 3}}}}};
    const std::vector<std::string> texts = svgTexts(chartBytes({"</title> & %1", {}, {panel}}, ChartFormat::Svg));
    EXPECT_EQ(std::ranges::count(texts, "A.<init>"), 2);
    EXPECT_EQ(std::ranges::count(texts, "</title> & %1"), 2);
    EXPECT_THAT(texts, testing::Contains("<b>x</b>"));
}

TEST(ChartExport, ALineIsDrawnWhereItsMarksAreEvenWithAZeroOnALogScale) {
    const Panel panel{.values = {.logarithmic = true},
                      .series = {{"", Shape::Line, {Colour::Role::Bad}, {{0, 0}, {1, 30}, {3, 30}, {4, 900}}}}};
    const Chart chart{"Log", {}, {panel}};
    const Typography type = exportTypography();
    const ChartPlanner planner(chart, type, {900});
    const QPointF middle = planner.layOut(planner.heights().preferred).frames[0].pointAt(2, 30);
    EXPECT_EQ(chartImage(chart).pixelColor((middle * 2).toPoint()), colourOf({Colour::Role::Bad}, lightPalette()));
}

TEST(ChartExport, NumbersOutOfAnyRangeDoNoHarm) {
    for (const double odd : {qQNaN(), qInf(), -1e308, 1e-320}) {
        Chart chart{"Odd"};
        for (const Shape shape :
             {Shape::Bars, Shape::Steps, Shape::Points, Shape::Spans, Shape::Ranges, Shape::Tally}) {
            chart.panels.push_back(
                {.domain = {.isTime = true}, .series = {{"", shape, {}, {{odd, 1}, {1, odd}, {2, 2, odd, odd}}}}});
        }
        EXPECT_EQ(chartImage(chart, {.size = QSize(300, 200)}).size(), QSize(300, 200));
    }
}

TEST(ChartExport, WithNothingToDrawHoldsTheSentenceAndTheFlags) {
    const Chart chart{.title = "T", .notRecorded = NotRecorded{"Not in the log.", "-XX:+Flag"}};
    EXPECT_THAT(svgTexts(chartBytes(chart, ChartFormat::Svg)), testing::IsSupersetOf({"Not in the log.", "-XX:+Flag"}));
}

TEST(Theme, ColoursOfARoleDifferAndStandOutInLightAndDark) {
    for (const QPalette& palette : {lightPalette(), darkPalette()}) {
        for (const auto& [role, count] :
             {std::pair(Colour::Role::Tier, 5), {Colour::Role::Verdict, 5}, {Colour::Role::Run, 24}}) {
            std::set<QRgb> colours;
            for (int index = 0; index < count; ++index) {
                const QColor colour = colourOf({role, index}, palette);
                colours.insert(colour.rgb());
                EXPECT_GT(std::abs(qGray(colour.rgb()) - qGray(palette.color(QPalette::Base).rgb())), 40);
            }
            EXPECT_EQ(std::ssize(colours), count);
        }
    }
}

} // namespace jitlens::test
