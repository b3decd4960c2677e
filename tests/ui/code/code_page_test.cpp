#include "model/code/code_samples.h"
#include "pages/code/highlighting.h"
#include "pages/code/listing_view.h"
#include "ui/support/window_test.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTest>
#include <QToolButton>
#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class CodePageTest : public WindowTest {
protected:
    void openTotal(const CodePaths& paths = tillPaths()) {
        workspace().setCodePaths(paths);
        openSample(tillLog);
        Place place = Place::of(currentRun(), compilationOf(currentRun(), tillTotalId));
        place.topic = Topic::Code;
        workspace().goTo(place);
        settle();
    }

    ListingView& listing(const QString& name, const QString& side = "mainCompilation") {
        return *find<QWidget>(side).findChild<ListingView*>(name);
    }

    static int rowWith(const ListingView& view, const QString& text) {
        for (int row = 0; row < view.model()->rowCount(); ++row) {
            if (view.model()->index(row, 0).data().toString().simplified().contains(text)) {
                return row;
            }
        }
        throw std::runtime_error("no row with " + text.toStdString());
    }

    void clickLine(const QString& name, const QString& text, bool onLink = false) {
        ListingView& view = listing(name);
        const QModelIndex index = view.model()->index(rowWith(view, text), 0);
        view.scrollTo(index);
        const QPoint point =
            onLink ? view.linkRect(index.row()).center() : QPoint(5, view.visualRect(index).center().y());
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, point);
        settle();
    }

    void press(QWidget& widget, Qt::Key key) {
        QTest::keyClick(&widget, key);
        settle();
    }

    /// The selected rows. One of them must be in sight.
    std::vector<std::string> selected(const QString& name, const QString& side = "mainCompilation") {
        const ListingView& view = listing(name, side);
        QModelIndexList indexes = view.selectionModel()->selectedIndexes();
        std::sort(indexes.begin(), indexes.end());
        std::vector<std::string> rows;
        bool inSight = indexes.empty();
        for (const QModelIndex& index : indexes) {
            rows.push_back(index.data().toString().simplified().toStdString());
            inSight = inSight || view.viewport()->rect().intersects(view.visualRect(index));
        }
        EXPECT_TRUE(inSight) << name.toStdString();
        return rows;
    }

    void expectTheTrapSelected() {
        const auto note = HasSubstr("trap fired: unstable_if, reinterpret");
        EXPECT_THAT(selected("source"), AllOf(Contains(HasSubstr("31: if (amount < 0)")), Contains(note)));
        EXPECT_THAT(selected("bytecode"), AllOf(Contains("1: ifge 7"), Contains(note)));
        EXPECT_THAT(selected("machineCode"), Contains(note));
    }

    void expectTheRefusedCallSelected() {
        const std::string note = "refused Till.tax: hot method too big";
        EXPECT_THAT(selected("source"), ElementsAre("55: return net + tax(net);", note));
        EXPECT_THAT(selected("bytecode"), ElementsAre("65: invokestatic tax", note));
        EXPECT_THAT(selected("machineCode"), Contains(note));
    }
};

TEST_F(CodePageTest, LeadsFromTheOverviewOfAFreshRecordingToARefusedCallAndATrap) {
    const TempFolder folder;
    const ProcessResult recording =
        runJitlens({"record", "-o", (folder / "run").string(), "--assembly", "shop.Till::total", "--", "java",
                    "-Xbatch", "-XX:FreqInlineSize=60", "-cp", tillPaths().classpath[0].string(), "shop.Till"});
    ASSERT_EQ(recording.status, 0) << recording.err;
    workspace().setCodePaths(tillPaths());
    open(folder / "run");

    clickRow("findings", "Till.tax is too big");
    expectTheRefusedCallSelected();

    showPage("overview");
    click(find<QAbstractButton>("Traps"));
    clickRow("siteTraps", "Till.total");
    expectTheTrapSelected();
}

TEST_F(CodePageTest, ShowsAMethodThatWasOnlyInlined) {
    openTotal();
    const InlinedFrames frames(currentRun(), compilationOf(currentRun(), tillTotalId));
    workspace().goTo(
        {.run = &currentRun(), .method = frames.methodOf(frames.inlinedAt({{}, 43}).front()), .topic = Topic::Code});
    settle();
    clickLine("source", "return -amount;");
    EXPECT_THAT(selected("bytecode"), ElementsAre("4: iload_0", "5: ineg", "6: ireturn"));
}

TEST_F(CodePageTest, SelectsCounterpartsFromEachPane) {
    openTotal();
    const QAbstractItemModelTester tester(listing("bytecode").model(),
                                          QAbstractItemModelTester::FailureReportingMode::Fatal);
    clickLine("bytecode", "65: invokestatic");
    EXPECT_THAT(selected("source"), Contains("55: return net + tax(net);"));
    EXPECT_THAT(selected("machineCode"), Contains(HasSubstr("call 0x")));

    clickLine("source", "int net = amount - discount");
    EXPECT_THAT(selected("bytecode"),
                AllOf(Contains("41: iload_1"), Contains("47: istore_3"), Not(Contains("48: iload_3"))));
    EXPECT_THAT(selected("machineCode"), Contains(HasSubstr("test ebp, ebp"))) << "from the inlined callee";

    clickLine("machineCode", "test ebp, ebp");
    EXPECT_THAT(selected("source"), Contains(HasSubstr("31: if (amount < 0)")));
    EXPECT_THAT(selected("bytecode"), Contains("1: ifge 7"));
}

TEST_F(CodePageTest, StepsIntoAnInlinedCalleeAndOut) {
    openTotal();
    clickLine("source", "inlined Till$Pear.price", true);
    EXPECT_NO_THROW(rowWith(listing("bytecode"), "0: iconst_5"));
    click(*find<QWidget>("frameBar").findChildren<QToolButton*>().back());
    EXPECT_THAT(selected("bytecode"), Contains(HasSubstr("6: invokeinterface Till$Item.price")));

    clickLine("bytecode", "43: invokestatic");
    press(listing("bytecode"), Qt::Key_Return);
    EXPECT_NO_THROW(rowWith(listing("bytecode"), "10: idiv"));
    press(listing("bytecode"), Qt::Key_Backspace);
    EXPECT_THAT(selected("source"), Contains(HasSubstr("53: int net")));

    workspace().goBack();
    settle();
    EXPECT_NO_THROW(rowWith(listing("bytecode"), "10: idiv"));
}

TEST_F(CodePageTest, FoldsCallersThatDoNotFitIntoAMenu) {
    openTotal();
    clickLine("source", "inlined Till$$Lambda", true);
    clickLine("bytecode", "inlined Till.lambda$static$0", true);
    EXPECT_NO_THROW(rowWith(listing("bytecode"), "imul"));
    press(find<QComboBox>("besideBox"), Qt::Key_Down);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    click(*find<QWidget>("frameBar").findChild<QToolButton*>());
    auto& menu = find<QMenu>();
    QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(menu.actions().front()).center());
    settle();
    EXPECT_THAT(selected("source"), Contains(HasSubstr("54: net += DOUBLE")));
}

TEST_F(CodePageTest, FollowsAJumpAndCopiesRows) {
    openTotal();
    clickLine("machineCode", "jl L", true);
    EXPECT_THAT(selected("machineCode"), ElementsAre(HasSubstr("mov esi, 0xffffff45")));
    press(listing("machineCode"), Qt::Key_Down);
    QTest::keySequence(&listing("machineCode"), QKeySequence::Copy);
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(), testing::EndsWith(": nop\n"));
}

TEST_F(CodePageTest, ChangesSyntaxAndKeepsItsPlace) {
    openTotal();
    clickLine("machineCode", "test ebp, ebp");
    press(find<QComboBox>("assemblySyntax"), Qt::Key_Down);
    EXPECT_THAT(selected("machineCode"), Contains(HasSubstr("testl %ebp, %ebp")));
}

TEST_F(CodePageTest, PutsTwoCompilationsSideBySide) {
    openTotal();
    press(find<QComboBox>("besideBox"), Qt::Key_Down);
    EXPECT_THAT(labelText(), AllOf(HasSubstr("#36 C2"), HasSubstr("#30 C1 tier 3")));
    clickLine("bytecode", "65: invokestatic");
    EXPECT_THAT(selected("bytecode", "besideCompilation"), Contains("refused Till.tax: callee is too large"));
    clickLine("machineCode", "test ebp, ebp");
    EXPECT_THAT(selected("bytecode", "besideCompilation"), ElementsAre("1: ifge 7"));

    click(find<QToolButton>("showSource"));
    EXPECT_FALSE(listing("source", "besideCompilation").isVisible());
    press(find<QComboBox>("besideBox"), Qt::Key_Up);
    EXPECT_THROW(find<QWidget>("besideCompilation"), std::runtime_error);
}

TEST_F(CodePageTest, TakesPathsInTheWindowAndRemembersThem) {
    openTotal({});
    EXPECT_THAT(labelText(), HasSubstr("shop.Till is not on the class path."));
    clickLine("bytecode", "refused Till.tax");
    EXPECT_THAT(selected("machineCode"), Not(IsEmpty()));

    click(find<QPushButton>("bytecodeRemedy"));
    QTest::keyClicks(&find<QPlainTextEdit>("classpath"), QString::fromStdString(tillPaths().classpath[0].string()));
    QTest::keyClicks(&find<QPlainTextEdit>("sources"), QString::fromStdString(tillPaths().sources[0].string()));
    click(*find<QDialogButtonBox>().button(QDialogButtonBox::Ok));
    expectTheRefusedCallSelected();
    restart();
    openTotal({});
    clickLine("bytecode", "69: ireturn");
    EXPECT_THAT(selected("source"), ElementsAre("55: return net + tax(net);"));
}

TEST_F(CodePageTest, OffersTheFlagsThatRecordMachineCode) {
    openTotal();
    workspace().goTo({&currentRun(),
                      currentRun().compilations[compilationOf(currentRun(), 35)].method,
                      compilationOf(currentRun(), 35),
                      {},
                      3,
                      Topic::Code});
    settle();
    EXPECT_THAT(selected("source"), Contains("39: switch (amount & 3) {"));
    click(find<QPushButton>("machineCodeRemedy"));
    EXPECT_EQ(QApplication::clipboard()->text().toStdString(), printAssemblyFlags);
}

TEST(Highlighting, FollowsCommentsOverLinesAndNotIntoStrings) {
    const QStringList lines{"int a; /* if", "", "for */ String s = \"// \\\" no\"; // 1"};
    const auto spans = highlight(lines, Language::Java);
    std::vector<std::pair<std::string, Token>> tokens;
    for (qsizetype line = 0; line < lines.size(); ++line) {
        for (const TokenSpan& span : spans[line]) {
            tokens.emplace_back(lines[line].mid(span.start, span.length).toStdString(), span.token);
        }
    }
    using testing::Pair;
    EXPECT_THAT(tokens,
                ElementsAre(Pair("int", Token::Keyword), Pair("/* if", Token::Comment), Pair("", Token::Comment),
                            Pair("for */", Token::Comment), Pair("String", Token::Name),
                            Pair("\"// \\\" no\"", Token::Text), Pair("// 1", Token::Comment)));
}

} // namespace
} // namespace jitlens::test
