#include "actions/actions.h"
#include "actions/record_dialog.h"
#include "support/support.h"
#include "support/workloads.h"

#include <jitlens/ui/widgets.h>

#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTest>

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

class RecordDialogTest : public testing::Test {
protected:
    RecordDialogTest() {
        QMenu menu;
        addRecordActions(menu, m_workspace, m_window);
        menu.actions().constFirst()->trigger();
        part<QLineEdit>("workingFolder")->setText(pathToQt(m_folder.path()));
    }

    template <class Widget>
    Widget* part(const QString& name = {}) {
        return m_window.findChild<Widget*>(name);
    }
    void record(const QString& command) {
        QTest::keyClicks(part<QLineEdit>("command"), command);
        QTest::mouseClick(part<QPushButton>("start"), Qt::LeftButton);
    }
    static QString echo() { return "java -XX:+UseSerialGC -cp \"" + toQt(workloadClassPath("Echo")) + "\" Echo "; }
    std::string status() { return part<QLabel>("status")->text().toStdString(); }
    Workspace& workspace() { return m_workspace; }

private:
    TempFolder m_folder;
    Workspace m_workspace;
    QWidget m_window;
};

TEST_F(RecordDialogTest, OpensWhatItRecorded) {
    EXPECT_FALSE(part<QPushButton>("start")->isEnabled());
    const QString folder = part<QLineEdit>("folder")->text();
    record(echo() + "\"a b\"");
    workspace().settle();
    ASSERT_EQ(workspace().runs().size(), 1U) << status();
    EXPECT_GT(totalOf(*workspace().runs()[0].run, "compilations"), 0);
    EXPECT_TRUE(part<QPlainTextEdit>("output")->toPlainText().contains("<a b>"));
    EXPECT_NE(part<QLineEdit>("folder")->text(), folder);
    EXPECT_FALSE(part<RecordDialog>()->isVisible());
}

TEST_F(RecordDialogTest, StopEndsTheProgramAndKeepsItsLog) {
    record(echo() + "hold");
    ASSERT_TRUE(
        QTest::qWaitFor([&] { return part<QPlainTextEdit>("output")->toPlainText().contains("<hold>"); }, 60'000));
    QTest::mouseClick(part<QPushButton>("stop"), Qt::LeftButton);
    workspace().settle();
    ASSERT_EQ(workspace().runs().size(), 1U) << status();
    EXPECT_THAT(diagnosticsOf(*workspace().runs()[0].run), testing::IsEmpty());
}

TEST_F(RecordDialogTest, SaysWhyNothingWasRecorded) {
    record("./missing/java Main");
    workspace().settle();
    EXPECT_THAT(status(), testing::HasSubstr("cannot be started"));
    EXPECT_TRUE(part<RecordDialog>()->isVisible());
    EXPECT_TRUE(part<QPushButton>("start")->isEnabled());
}

} // namespace
} // namespace jitlens::test
