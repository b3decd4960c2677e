#include "ui/support/window_test.h"

#include <jitlens/model/method_names.h>
#include <jitlens/ui/chart_pane.h>
#include <jitlens/ui/widgets.h>

#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QAccessible>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTest>
#include <QTreeView>

namespace jitlens {
namespace {

using namespace test;
using testing::Contains;
using testing::Each;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class BrowsingTest : public WindowTest {
protected:
    void search(const QString& text) {
        QTest::keyClick(&window(), Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), text);
        settle();
    }
    std::string_view selectedName() { return currentRun().index<MethodNames>().brief(workspace().selection().method); }
    MaybeInt selectedId() { return currentRun().compilations[workspace().selection().compilation].compileId; }
    void clickChip(int position) {
        auto& strip = find<QListWidget>("historyStrip");
        strip.scrollToItem(strip.item(position));
        QTest::mouseClick(strip.viewport(), Qt::LeftButton, {}, strip.visualItemRect(strip.item(position)).center());
        settle();
    }
    void clickHeader(const QString& pane, int section) {
        QHeaderView* header = viewOf(pane).header();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionViewportPosition(section) + 15, 8});
        settle();
    }
    static std::string clipboard() { return QApplication::clipboard()->text().toStdString(); }
};

TEST_F(BrowsingTest, OpenSearchClickAndExport) {
    openSample("hotspot/deopt-jdk8.log.zst");
    search("BRANCH");
    EXPECT_THAT(shownRows("methodTree"), testing::ElementsAre(StartsWith("(no package)|"), StartsWith("DeoptStorm|"),
                                                              StartsWith("branches(int, int)|")));
    clickRow("methodTree", "branches");
    EXPECT_EQ(workspace().page(), "method");
    EXPECT_THAT(labelText(), HasSubstr("DeoptStorm.branches(int, int)"));
    ASSERT_FALSE(find<ChartPane>("node-growth").chart().panels.empty());

    const TempFolder folder;
    chooseFile(*find<ChartPane>("node-growth").findChild<QMenu*>("exportMenu")->actions()[1], folder / "growth.svg");
    EXPECT_THAT(readFile(folder / "growth.svg"), HasSubstr("DeoptStorm.branches"));
}

TEST_F(BrowsingTest, TheFilterNarrowsEveryListUntilItIsCleared) {
    openSample("hotspot/tour-jdk21.log.zst");
    const auto all = shownRows("methodTree");
    EXPECT_THAT(all, Contains(StartsWith("java.")));
    click(find<QAbstractButton>("hideJdk"));
    EXPECT_THAT(shownRows("methodTree"), Each(Not(StartsWith("java."))));
    EXPECT_THAT(shownRows("costliest"), Each(StartsWith("Tour")));
    QTest::keyClick(&find<QComboBox>("tier"), Qt::Key_End);
    settle();
    EXPECT_THAT(shownRows("longest"), Each(HasSubstr("|C2|4|")));
    search("no such method");
    EXPECT_THAT(labelText(), HasSubstr("None passes the filter."));
    click(find<QAbstractButton>("clearFilter"));
    EXPECT_EQ(shownRows("methodTree"), all);
    EXPECT_EQ(find<QLineEdit>("methodSearch").text(), "");
    EXPECT_FALSE(find<QAbstractButton>("hideJdk").isChecked());
}

TEST_F(BrowsingTest, TheHistoryStripChoosesTheCompilationOfEveryTab) {
    openSample("hotspot/deopt-jdk17.log.zst");
    search("branches\r");
    clickChip(0);
    EXPECT_EQ(selectedId(), 12);
    showPage("log");
    EXPECT_TRUE(find<QPlainTextEdit>().toPlainText().startsWith("<task compile_id='12'"));
    clickChip(3);
    EXPECT_EQ(selectedId(), 18);
    EXPECT_EQ(workspace().selection().bci, 2);
    EXPECT_TRUE(find<QPlainTextEdit>().toPlainText().startsWith("<task compile_id='18'"));
    QTest::keyClicks(&find<QLineEdit>("logSearch"), "TASK_DONE");
    EXPECT_EQ(find<QPlainTextEdit>().textCursor().selectedText(), "task_done");
}

TEST_F(BrowsingTest, ACalleeLeadsToItsMethodAndBackAndForwardRetraceTheWay) {
    openSample("hotspot/deopt-jdk17.log.zst");
    clickRow("costliest", "DeoptStorm.phase");
    const Place caller = workspace().selection();
    clickRow("inliningTree", "DeoptStorm.lookup");
    EXPECT_EQ(selectedName(), "DeoptStorm.lookup");
    click(find<QAbstractButton>("back"));
    EXPECT_EQ(workspace().selection(), caller);
    QTest::mouseClick(&find<QTabBar>("pages"), Qt::BackButton);
    settle();
    EXPECT_EQ(workspace().page(), "overview");
    EXPECT_FALSE(find<QAbstractButton>("back").isEnabled());
    click(find<QAbstractButton>("forward"));
    click(find<QAbstractButton>("forward"));
    EXPECT_THAT(labelText(), HasSubstr("DeoptStorm.lookup(int[], int)"));
}

TEST_F(BrowsingTest, ACallerLeadsToTheCallInItsTree) {
    openSample("hotspot/deopt-jdk17.log.zst");
    search("lookup\r");
    showPage("callers");
    clickRow("callers", "DeoptStorm.phase");
    EXPECT_EQ(selectedName(), "DeoptStorm.phase");
    showPage("calls");
    EXPECT_EQ(viewOf("calls").currentIndex().data().toString(), "DeoptStorm.lookup(int[], int)");
}

TEST_F(BrowsingTest, MissingNodeCountsComeWithTheFlagsThatRecordThem) {
    openSample("hotspot/deopt-jdk17.log.zst");
    workspace().goTo(Place::of(currentRun(), compilationOf(currentRun(), 17)));
    settle();
    click(find<QAbstractButton>("copyFlags"));
    EXPECT_THAT(clipboard(), HasSubstr("-XX:CompileCommand=MemStat"));
}

TEST_F(BrowsingTest, RowsAndPatternsAreCopiedAndTablesExportedAsSorted) {
    openSample("hotspot/deopt-jdk17.log.zst");
    showPage("compilations");
    QTest::keyClicks(&find<QLineEdit>("compilationsSearch"), "add.apply");
    settle();
    clickHeader("compilations", 0);
    const auto rows = shownRows("compilations");
    ASSERT_THAT(rows, testing::ElementsAre(StartsWith("15|"), StartsWith("11|")));

    QTreeView& view = viewOf("compilations");
    view.setFocus();
    QTest::keyClick(&view, Qt::Key_Home);
    QTest::keyClick(&view, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&view, Qt::Key_C, Qt::ControlModifier);
    EXPECT_EQ(replaced(clipboard(), "\t", "|"), rows[0] + '\n' + rows[1] + '\n');
    QTest::keyClick(&view, Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(clipboard(), "DeoptStorm$Add.apply(I)I");

    const TempFolder folder;
    chooseFile(*view.actions().back(), folder / "rows.csv");
    EXPECT_THAT(readFile(folder / "rows.csv"), testing::ContainsRegex("^compile_id,.*\n15,.*\n11,"));
    QTest::keyClick(&view, Qt::Key_Return);
    settle();
    EXPECT_EQ(selectedName(), "DeoptStorm$Add.apply");
}

TEST_F(BrowsingTest, AnExportNeverReplacesAnInput) {
    const TempFolder folder;
    const std::string log = sampleText("hotspot/osr-jdk8.log.zst");
    open(folder.write("run.csv", log));
    chooseFile(*viewOf("costliest").actions().back(), folder / "run.csv");
    EXPECT_EQ(readFile(folder / "run.csv"), log);
    EXPECT_NO_THROW(find<QWidget>("failureBanner"));
}

TEST_F(BrowsingTest, ColumnsFitTheViewAndTheUsersChoicesAreRemembered) {
    const auto showMethods = [this] {
        openSample("hotspot/osr-jdk8.log.zst");
        showPage("methods");
        return viewOf("methods").header();
    };
    QHeaderView* header = showMethods();
    EXPECT_EQ(header->length(), viewOf("methods").viewport()->width());
    header->resizeSection(1, 137);
    emit header->customContextMenuRequested({});
    action("Traps").trigger();
    QApplication::activePopupWidget()->close();
    const auto rows = shownRows("methods");

    restart();
    header = showMethods();
    EXPECT_EQ(header->sectionSize(1), 137);
    EXPECT_TRUE(header->isSectionHidden(4));
    EXPECT_EQ(shownRows("methods"), rows);
}

TEST_F(BrowsingTest, KeyFiguresLeadToTheirPages) {
    openSample("hotspot/deopt-jdk17.log.zst");
    for (const auto& [figure, page] : {std::pair("Traps", "deoptimisations"), std::pair("Inlined calls", "inlining"),
                                       std::pair("Code cache", "timeline")}) {
        showPage("overview");
        click(find<QAbstractButton>(figure));
        EXPECT_NO_THROW(find<QWidget>(page)) << figure;
    }
    EXPECT_FALSE(offeredPages().contains("gc"));
}

TEST_F(BrowsingTest, EveryControlOfEveryPageHasAnAccessibleName) {
    openSample("hotspot/deopt-jdk8.log.zst");
    openSample("hotspot/deopt-jdk25.log.zst");
    for (const QString& page :
         offeredPages() + QStringList{"methods", "phases", "calls", "callers", "history", "code", "log"}) {
        workspace().showPage(page);
        settle();
        for (QWidget* widget : window().findChildren<QWidget*>()) {
            if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 && widget->focusProxy() == nullptr) {
                QAccessibleInterface* face = QAccessible::queryAccessibleInterface(widget);
                EXPECT_FALSE(face->text(QAccessible::Name).isEmpty())
                    << page.toStdString() << ": " << widget->metaObject()->className() << ' '
                    << widget->objectName().toStdString();
            }
        }
    }
}

} // namespace
} // namespace jitlens
