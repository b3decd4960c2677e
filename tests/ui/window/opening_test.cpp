#include "ui/support/window_test.h"

#include <jitlens/ui/appearance.h>
#include <jitlens/ui/theme.h>
#include <jitlens/ui/widgets.h>

#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QAction>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QSplitter>
#include <QStyle>
#include <QTest>

namespace jitlens {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;

class OpeningTest : public WindowTest {
protected:
    void clickItem(const QString& list, int row, Qt::KeyboardModifiers modifiers = {}) {
        auto& view = find<QListWidget>(list);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers, view.visualItemRect(view.item(row)).center());
        settle();
    }
    void pressInRuns(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(&find<QListWidget>("runs"), key, modifiers);
        settle();
    }
    /// Three runs, labelled a, b and c.
    void openThree() {
        for (const char* label : {"a", "b", "c"}) {
            openSample("hotspot/osr-jdk8.log.zst");
            workspace().setLabel(&currentRun(), label);
        }
        settle();
    }
    std::string labels() {
        std::string text;
        for (const LabelledRun& run : workspace().runs()) {
            text += run.label;
        }
        return text;
    }
};

TEST_F(OpeningTest, TheWelcomeScreenOffersFlagsAndExamples) {
    EXPECT_THAT(labelText(), HasSubstr("-XX:+LogCompilation"));
    clickItem("examples", 0);
    ASSERT_FALSE(workspace().runs().empty());
    EXPECT_EQ(offeredPages().front(), "overview");
}

TEST_F(OpeningTest, AFileOpenedByMenuIsOfferedAfterARestart) {
    chooseFile(action("Open…"), samplePath("hotspot/osr-jdk8.log.zst"));
    EXPECT_TRUE(window().windowTitle().startsWith("osr-jdk8"));
    restart();
    clickItem("recent", 0);
    EXPECT_TRUE(window().windowTitle().startsWith("osr-jdk8"));
}

TEST_F(OpeningTest, DroppedFilesAreOpenedAndNeverMoved) {
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(pathToQt(samplePath("hotspot/osr-jdk8.log.zst"))),
                   QUrl::fromLocalFile(pathToQt(samplePath("hotspot/osr-jdk21.log.zst")))});
    QDragEnterEvent enter({9, 9}, Qt::MoveAction | Qt::CopyAction, &files, Qt::LeftButton, Qt::ShiftModifier);
    QDropEvent drop({9, 9}, Qt::MoveAction | Qt::CopyAction, &files, Qt::LeftButton, Qt::ShiftModifier);
    QApplication::sendEvent(&window(), &enter);
    QApplication::sendEvent(&window(), &drop);
    settle();
    EXPECT_EQ(drop.dropAction(), Qt::CopyAction);
    EXPECT_EQ(find<QListWidget>("runs").count(), 2);
}

TEST_F(OpeningTest, AnUnreadableFileIsNamedInABannerUntilDismissed) {
    const TempFolder folder;
    open(folder.write("b&w.log", "not a log"));
    EXPECT_THAT(labelText(), HasSubstr("b&w.log"));
    click(find<QAbstractButton>("dismiss"));
    EXPECT_THAT(labelText(), testing::Not(HasSubstr("b&w.log")));
}

TEST_F(OpeningTest, AFileWhoseNameIsNoUtf8Opens) {
    const TempFolder folder;
    const std::filesystem::path file = folder.write("caf\351.log", sampleText("hotspot/osr-jdk8.log.zst"));
    open(file);
    EXPECT_TRUE(window().windowTitle().startsWith("caf")) << labelText();
    // Qt, which removes the folder, cannot name it.
    std::filesystem::remove(file);
}

TEST_F(OpeningTest, TheCancelButtonStopsALoad) {
    workspace().open({samplePath("hotspot/tour-jdk21.log.zst")});
    QObject::connect(&workspace(), &Workspace::loadProgressed, &window(),
                     [this] { find<QAbstractButton>("cancelLoad").click(); });
    settle();
    EXPECT_TRUE(workspace().runs().empty());
    EXPECT_THROW(find<QWidget>("loadBar"), std::runtime_error);
}

TEST_F(OpeningTest, RunsAreChosenRenamedGroupedAndMovedByKeyboard) {
    openThree();
    clickItem("runs", 0);
    EXPECT_EQ(workspace().currentRun()->label, "a");
    pressInRuns(Qt::Key_F2);
    QTest::keyClicks(find<QListWidget>("runs").findChild<QLineEdit*>(), "x\r");
    settle();
    EXPECT_EQ(labels(), "xbc");

    clickItem("runs", 1, Qt::ShiftModifier);
    pressInRuns(Qt::Key_B, Qt::ControlModifier);
    pressInRuns(Qt::Key_Down, Qt::AltModifier);
    EXPECT_EQ(labels(), "cxb");
    std::vector<RunGroup> groups;
    std::ranges::transform(workspace().runs(), std::back_inserter(groups), &LabelledRun::group);
    EXPECT_THAT(groups, ElementsAre(RunGroup::None, RunGroup::Base, RunGroup::Base));
    pressInRuns(Qt::Key_Up, Qt::AltModifier);
    EXPECT_EQ(labels(), "xbc");
    pressInRuns(Qt::Key_Delete);
    EXPECT_EQ(labels(), "c");
}

TEST_F(OpeningTest, ALabelThatIsTakenIsRefused) {
    openThree();
    find<QListWidget>("runs").item(0)->setText("b");
    EXPECT_EQ(labels(), "abc");
    EXPECT_EQ(find<QListWidget>("runs").item(0)->text(), "a");
    EXPECT_THAT(labelText(), HasSubstr("already labelled"));
}

TEST_F(OpeningTest, AClosedRunIsFreedWhicheverPagesShowedIt) {
    openSample("hotspot/osr-jdk8.log.zst");
    openSample("hotspot/deopt-jdk8.log.zst");
    const std::weak_ptr<const jitlens::Run> first = workspace().runs().front().run;
    const std::weak_ptr<const jitlens::Run> second = workspace().runs().back().run;
    for (const QString& page : offeredPages() + QStringList{"method", "phases", "log"}) {
        showPage(page);
    }
    action("Close Run").trigger();
    settle();
    EXPECT_TRUE(second.expired());
    action("Close All").trigger();
    settle();
    EXPECT_TRUE(first.expired());
    EXPECT_THAT(labelText(), HasSubstr("Record a log"));
}

TEST_F(OpeningTest, OnlyTheSystemThemeFollowsTheDesktop) {
    // Qt passes each new palette of the desktop through the style.
    const auto isDarkOn = [](QPalette desktop) {
        QApplication::style()->polish(desktop);
        return isDark(desktop);
    };
    EXPECT_FALSE(isDarkOn(darkPalette()));
    action("System Theme").trigger();
    EXPECT_TRUE(isDarkOn(darkPalette()));
    EXPECT_FALSE(isDarkOn(lightPalette()));
}

TEST_F(OpeningTest, TheThemeTheSidebarAndSplittersAreRemembered) {
    const auto sidebarShare = [this] { return 1.0 * find<QSplitter>("window").sizes().front() / window().width(); };
    openSample("hotspot/osr-jdk8.log.zst");
    QSplitterHandle* handle = find<QSplitter>("window").handle(1);
    QTest::mousePress(handle, Qt::LeftButton);
    QTest::mouseMove(handle, handle->rect().center() + QPoint(160, 0));
    QTest::mouseRelease(handle, Qt::LeftButton);
    const double share = sidebarShare();
    EXPECT_GT(share, 0.3);
    action("Dark Theme").trigger();
    EXPECT_TRUE(isDark(QApplication::palette()));
    action("Sidebar").trigger();

    restart();
    openSample("hotspot/osr-jdk8.log.zst");
    EXPECT_EQ(rememberedTheme(), Theme::Dark);
    EXPECT_TRUE(action("Dark Theme").isChecked());
    EXPECT_THROW(find<QListWidget>("runs"), std::runtime_error);
    action("Sidebar").trigger();
    settle();
    EXPECT_NEAR(sidebarShare(), share, 0.02);
}

} // namespace
} // namespace jitlens
