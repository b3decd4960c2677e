#include "support/support.h"
#include "tables/cell_delegate.h"
#include "tables/table_model.h"

#include <jitlens/model/views.h>

#include <gmock/gmock.h>

#include <QAbstractItemModelTester>

namespace jitlens {
namespace {

using testing::ElementsAre;

struct Animal {
    int depth;
    std::string name;
    MaybeInt weight;
};

Table animals(bool asTree) {
    TableBuilder<Animal> builder("Animals", {{0, "mammals", 30},
                                             {1, "Whale", 9000},
                                             {2, "calf", {}},
                                             {1, "bat", 1},
                                             {0, "birds", 30},
                                             {1, "owl", 2},
                                             {0, "", 5}});
    builder.column("depth", "Depth", &Animal::depth, Unit::None, ColumnStyle::Hidden)
        .column("name", "Name", &Animal::name)
        .column("weight", "Weight", &Animal::weight, Unit::Count, ColumnStyle::Cost)
        .help("In <kg>");
    if (asTree) {
        builder.depth(&Animal::depth);
    }
    return builder.build();
}

class TableModelTest : public testing::Test {
protected:
    TableModel model{{}, 0, nullptr};
    QAbstractItemModelTester tester{&model, QAbstractItemModelTester::FailureReportingMode::Fatal};
};

TEST_F(TableModelTest, SortsNumbersWithTiesInOrderAndTheUnrecordedLast) {
    model.setTable(animals(false));
    model.sortBy("weight", Qt::DescendingOrder);
    EXPECT_THAT(model.rowsInOrder(), ElementsAre(1, 0, 4, 6, 5, 3, 2));
    model.sortBy("weight", Qt::AscendingOrder);
    EXPECT_THAT(model.rowsInOrder(), ElementsAre(3, 5, 6, 0, 4, 1, 2));
    model.sortBy({}, Qt::AscendingOrder);
    EXPECT_THAT(model.rowsInOrder(), ElementsAre(0, 1, 2, 3, 4, 5, 6));
}

TEST_F(TableModelTest, SortsTextInAnyCaseAndKeepsTheOrderForTheNextTable) {
    model.sortBy("name", Qt::AscendingOrder);
    model.setTable(animals(false));
    EXPECT_THAT(model.rowsInOrder(), ElementsAre(3, 4, 2, 0, 5, 1, 6));
}

TEST_F(TableModelTest, SortsATreeAmongSiblings) {
    model.setTable(animals(true));
    model.sortBy("name", Qt::AscendingOrder);
    EXPECT_THAT(model.rowsInOrder(), ElementsAre(4, 5, 0, 3, 1, 2, 6));
    EXPECT_EQ(model.rowCount(), 3);
    EXPECT_EQ(model.indexOf(2).parent(), model.indexOf(1));
    EXPECT_EQ(model.depthOf(2), 2);
}

TEST(TableModel, KnowsTheSortedPlaceOfARowInABranchThatWasNeverOpened) {
    TableModel model({}, 0, nullptr);
    model.setTable(animals(true));
    model.sortBy("name", Qt::AscendingOrder);
    EXPECT_EQ(model.indexOf(1).row(), 1);
    model.setSearch("a");
    EXPECT_EQ(model.parent(model.indexOf(2)).row(), 1);
}

TEST_F(TableModelTest, ASearchKeepsWhatIsAboveAndBelowAMatch) {
    model.setTable(animals(true));
    model.setSearch("WHA");
    EXPECT_THAT(model.rowsInOrder(), ElementsAre(0, 1, 2));
    EXPECT_FALSE(model.indexOf(3).isValid());
    model.setSearch("no such animal");
    EXPECT_EQ(model.rowCount(), 0);
    model.setSearch({});
    EXPECT_EQ(model.shownRowCount(), 7U);
}

TEST_F(TableModelTest, LeavesOutHiddenColumnsAndEscapesHelp) {
    model.setTable(animals(false));
    ASSERT_EQ(model.columnCount(), 2);
    EXPECT_EQ(model.indexOf(1, 1).data().toString(), "9,000");
    EXPECT_EQ(model.largest(1), 9000);
    EXPECT_TRUE(model.headerData(1, Qt::Horizontal, Qt::ToolTipRole).toString().contains("In &lt;kg&gt;"));
}

TEST_F(TableModelTest, IsASoundModelOfEveryTableOfARealLog) {
    const auto& run = test::sampleRun("hotspot/escape-jdk8.log.zst");
    const Query query{.compileId = run.compilations.back().compileId};
    for (const char* name : {"method-tree", "method-history", "compilations", "phases", "inlining"}) {
        model.setTable(tableView(name).make(run, query));
        EXPECT_GT(model.shownRowCount(), 0U) << name;
        EXPECT_EQ(model.rowsInOrder().size(), model.table().rowCount) << name;
    }
}

TEST(TableModel, PutsTheLeadingColumnsFirstAndLimitsTheTopRows) {
    TableModel model({"weight"}, 2, nullptr);
    const QAbstractItemModelTester tester(&model, QAbstractItemModelTester::FailureReportingMode::Fatal);
    model.setTable(animals(true));
    EXPECT_EQ(model.column(0).key, "weight");
    EXPECT_THAT(model.rowsInOrder(), ElementsAre(0, 1, 2, 3, 4, 5));
}

TEST(MethodNameParts, SeparateThePackageFromTheName) {
    const auto parts = [](const char* name) {
        const MethodNameParts split = splitMethodName(name);
        return (split.package + '|' + split.name + '|' + split.parameters).toStdString();
    };
    EXPECT_EQ(parts("java.util.Map$Entry.<init>(int, a.B)"), "java.util|Map$Entry.<init>|(int, a.B)");
    EXPECT_EQ(parts("Main.run()"), "|Main.run|()");
    EXPECT_EQ(parts("a.Main$$Lambda/0x01.apply"), "a|Main$$Lambda/0x01.apply|");
    EXPECT_EQ(parts("stub"), "|stub|");
}

} // namespace
} // namespace jitlens
