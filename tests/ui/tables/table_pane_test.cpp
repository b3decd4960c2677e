#include <jitlens/ui/table_pane.h>

#include <gtest/gtest.h>

#include <QHeaderView>
#include <QTest>
#include <QTreeView>

namespace jitlens {
namespace {

/// Forty rows, all of which lead to one place.
Table numbersIn(int columns, const Place& place = {}) {
    TableBuilder builder("Numbers", std::vector<int>(40));
    builder.column(
        "method", "Method", [](int) { return "a.B.c()"; }, Unit::None, ColumnStyle::Method);
    for (int column = 1; column < columns; ++column) {
        builder.column(std::to_string(column), "Number", [column](int) { return column; });
    }
    return builder.place([place](int) { return place; }).build();
}

TEST(TablePane, TakesTablesOfAnyShapeInTurn) {
    Workspace workspace;
    TablePane pane(workspace, "shapes", {.searchable = true});
    pane.resize(600, 300);
    pane.show();
    const QTreeView& view = *pane.findChild<QTreeView*>();
    for (const int columns : {6, 0, 3, 1, 0, 5}) {
        Table table = columns == 0 ? Table() : numbersIn(columns);
        table.note = columns % 2 == 0 ? "" : "A note takes room from the rows.";
        pane.setTable(table);
        pane.resize(pane.size() + QSize(10, 0));
        workspace.settle();
        ASSERT_EQ(view.isVisible(), columns > 0);
        if (columns > 0) {
            EXPECT_EQ(view.header()->length(), view.viewport()->width());
            EXPECT_GT(view.visualRect(view.model()->index(0, 0)).height(), 10);
        }
    }
}

TEST(TablePane, MakesRoomForTheOnlyNumberInALongColumn) {
    Workspace workspace;
    TablePane pane(workspace, "sparse");
    std::vector<MaybeInt> values(1000);
    values[333] = 123'456'789;
    pane.setTable(TableBuilder("Sparse", values)
                      .column(
                          "method", "Method", [](MaybeInt) { return "a.B.c()"; }, Unit::None, ColumnStyle::Method)
                      .column(
                          "n", "N", [](MaybeInt value) { return value; }, Unit::Count)
                      .build());
    const QTreeView& view = *pane.findChild<QTreeView*>();
    EXPECT_GT(view.columnWidth(1), view.fontMetrics().horizontalAdvance("123,456,789"));
}

TEST(TablePane, InAMasterTableOnlyTheNameLeadsAway) {
    Workspace workspace;
    workspace.addRuns({{std::make_shared<jitlens::Run>(), "empty"}});
    TablePane pane(workspace, "master", {.lead = TablePane::Lead::OnLink});
    pane.setTable(numbersIn(2, {.run = workspace.selection().run, .topic = Topic::Gc}));
    pane.show();
    const QTreeView& view = *pane.findChild<QTreeView*>();
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(view.model()->index(2, 1)).center());
    EXPECT_EQ(pane.currentRow(), 2U);
    EXPECT_EQ(workspace.page(), "overview");
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                      view.visualRect(view.model()->index(3, 0)).topLeft() + QPoint(12, 8));
    EXPECT_EQ(workspace.page(), "gc");
}

} // namespace
} // namespace jitlens
