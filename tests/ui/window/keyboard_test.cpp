#include "ui/support/window_test.h"

#include <jitlens/ui/widgets.h>

#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QListView>
#include <QTest>
#include <QToolTip>
#include <QTreeView>

namespace jitlens::test {
namespace {

class KeyboardTest : public WindowTest {
protected:
    void focusTraps() {
        openSample("hotspot/deopt-jdk17.log.zst");
        showPage("deoptimisations");
        viewOf("trap-sites").setFocus();
    }
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
        QTest::keyClick(window().focusWidget(), key, modifiers);
        settle();
    }
};

TEST_F(KeyboardTest, MovesTheNearestDividerInEachDirection) {
    focusTraps();
    const QSize before = viewOf("trap-sites").size();
    const int step = 2 * window().fontMetrics().height();
    press(Qt::Key_Up, Qt::AltModifier | Qt::ShiftModifier);
    press(Qt::Key_Right, Qt::AltModifier | Qt::ShiftModifier);
    EXPECT_EQ(viewOf("trap-sites").size(), before - QSize(step, step));

    // The last part of a splitter moves the divider before it.
    viewOf("siteTraps").setFocus();
    press(Qt::Key_Up, Qt::AltModifier | Qt::ShiftModifier);
    EXPECT_EQ(viewOf("trap-sites").height(), before.height() - 2 * step);
    restart();
    focusTraps();
    EXPECT_NEAR(viewOf("trap-sites").height(), before.height() - 2 * step, 2);
}

TEST_F(KeyboardTest, ResizesTheColumnOfTheCurrentCell) {
    focusTraps();
    press(Qt::Key_Right, Qt::ControlModifier);
    const int column = viewOf("trap-sites").currentIndex().column();
    ASSERT_GT(column, 0);
    const int before = viewOf("trap-sites").columnWidth(column);
    const int step = 2 * window().fontMetrics().height();
    for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Left}) {
        press(key, Qt::ControlModifier | Qt::ShiftModifier);
    }
    restart();
    focusTraps();
    EXPECT_EQ(viewOf("trap-sites").columnWidth(column), before + step);
}

TEST_F(KeyboardTest, ShowsTheToolTipOfAnyControl) {
    openSample("g1/jdk25-marking.log.zst");
    openSample("g1/stats-only.log.zst");
    showPage("gc");
    find<QAbstractButton>("Cards precleaned").setFocus();
    press(Qt::Key_F1, Qt::ShiftModifier);
    EXPECT_THAT(QToolTip::text().toStdString(), testing::HasSubstr("needed no scan"));
    find<QListView>("runs").setFocus();
    press(Qt::Key_F1, Qt::ShiftModifier);
    EXPECT_THAT(QToolTip::text().toStdString(), testing::HasSubstr("stats-only.log.zst"));
}

TEST(ToolTips, BreakLongLinesAndLoseNoLetter) {
    const QString name(200, 'x');
    EXPECT_EQ(inShortLines("in " + name + " at 5\n\n  end"),
              "in\n" + name.left(90) + '\n' + name.left(90) + '\n' + name.left(20) + " at 5\n\n  end");
}

} // namespace
} // namespace jitlens::test
