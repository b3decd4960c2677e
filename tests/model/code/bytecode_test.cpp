#include "analysis/code/class_listing.h"
#include "analysis/code/file_finder.h"
#include "analysis/code/jdk.h"
#include "code_samples.h"

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::StartsWith;

constexpr const char* refusedTax = "refused Till.tax: hot method too big";

std::string tillClass() {
    return FileFinder::read({samplePath("code/till.jar"), "shop/Till.class"});
}

std::string tillSource() {
    return readFile(samplePath("code/src/shop/Till.java"));
}

Table totalBytecode(CodePaths paths, std::string methodText = {}) {
    return codeTable("bytecode", sampleRun(tillLog), tillTotalId, std::move(paths), std::move(methodText));
}

std::string noteAt(const Table& table, int bci) {
    for (const std::string& row : rowsOf(table, {"bci", "note"})) {
        if (row.starts_with(std::to_string(bci) + "|")) {
            return row.substr(row.find('|') + 1);
        }
    }
    return "no such row";
}

/// A JDK whose javap is this shell script.
void writeJavap(const TempFolder& home, const std::string& script) {
    std::filesystem::permissions(home.write("bin/javap", "#!/bin/sh\n" + script + "\n"),
                                 std::filesystem::perms::owner_all);
}

TEST(Bytecode, ListsEveryInstructionWithItsLineAndDecisions) {
    const Table table = totalBytecode(tillPaths());
    EXPECT_EQ(table.note, "");
    EXPECT_THAT(rowsOf(table, {"bci", "instruction", "line"}),
                IsSupersetOf({"0|new shop/Till$Pair|49", "6|invokeinterface shop/Till$Item.price:()I|49",
                              "31|goto 41|52", "65|invokestatic tax:(I)I|55", "69|ireturn|55"}));
    EXPECT_EQ(noteAt(table, 0), "allocation eliminated: Till$Pair");
    EXPECT_THAT(noteAt(table, 6), AllOf(HasSubstr("inlined Till$Apple.price: inline (hot)"),
                                        HasSubstr("inlined Till$Pear.price: inline (hot)"),
                                        HasSubstr("receivers Till$Apple 75%, Till$Pear 25%"),
                                        HasSubstr("trap planted: null_check, bimorphic_or_optimized_type_check")));
    EXPECT_EQ(noteAt(table, 18), "lock eliminated: NonEscObj");
    EXPECT_EQ(noteAt(table, 43),
              "trap fired in Till.discount: unstable_if, reinterpret; inlined Till.discount: inline (hot)");
    EXPECT_EQ(noteAt(table, 53), "intrinsic Integer.bitCount: _bitCount_i");
    EXPECT_EQ(noteAt(table, 65), refusedTax);
    EXPECT_EQ(noteAt(table, 69), "-");
    EXPECT_THAT(rowsOf(table, {"bci", "source"}), Contains("63|return net + tax(net);"));
}

TEST(Bytecode, ListsAnInlinedCallee) {
    const Table table = totalBytecode(tillPaths(), "discount");
    EXPECT_THAT(rowsOf(table, {"method"}), Each("shop.Till.discount(int)"));
    EXPECT_EQ(noteAt(table, 1), "trap fired: unstable_if, reinterpret; branch taken 100% (5,375 of 5,375); "
                                "trap planted: unstable_if");
}

TEST(Bytecode, ResolvesConstructorsOfInnerClassesAndLambdas) {
    EXPECT_THAT(rowsOf(totalBytecode(tillPaths(), "Pair.<init>"), {"line", "source"}),
                Contains("22|this.left = left;"));
    EXPECT_THAT(rowsOf(totalBytecode(tillPaths(), "lambda$static"), {"line", "source"}),
                Contains(StartsWith("28|static final IntUnaryOperator DOUBLE")));
    const Table generated = totalBytecode(tillPaths(), "applyAsInt");
    EXPECT_THAT(generated.note, HasSubstr("The JVM generated this class"));
    EXPECT_THAT(noteAt(generated, 1), StartsWith("inlined Till.lambda$static$0"));
}

TEST(Bytecode, NeedsNoClassPathForTheJdk) {
    const Table table = totalBytecode({}, "java.lang.Object.<init>");
    EXPECT_EQ(table.note, "");
    EXPECT_THAT(rowsOf(table, {"bci", "instruction"}), ElementsAre("0|return"));
}

TEST(Bytecode, WithoutTheClassKeepsDecisionsAndWhatTheMachineCodeNames) {
    const Table table = totalBytecode({{}, {samplePath("code/src")}});
    EXPECT_EQ(table.note, "shop.Till is not on the class path.");
    EXPECT_THAT(rowsOf(table, {"bci", "instruction", "line", "note", "source"}),
                Contains(std::string("65|invokestatic tax|55|") + refusedTax + "|return net + tax(net);"));
}

TEST(Bytecode, DoesNotPutNotesOnADifferentBuild) {
    const RunPtr run = runOf(replaced(sampleText(tillLog), "bytes='70'", "bytes='73'"));
    const Table table = codeTable("bytecode", *run, tillTotalId, tillPaths());
    EXPECT_THAT(table.note, StartsWith("shop.Till on the class path is a different build: the method has 70 bytes "
                                       "there and 73 in the log."));
    EXPECT_THAT(rowsOf(table, {"instruction"}), Not(Contains("ireturn")));
    EXPECT_THAT(rowsOf(table, {"source"}), Each("-"));
    EXPECT_EQ(noteAt(table, 65), refusedTax);
}

TEST(Bytecode, NoticesADifferentBuildOfTheSameSize) {
    const RunPtr run = runOf(replaced(sampleText(tillLog), "<bc code='184' bci='65'/>", "<bc code='184' bci='64'/>"));
    EXPECT_THAT(codeTable("bytecode", *run, tillTotalId, tillPaths()).note,
                HasSubstr("different build: the log has a call at bci 64, and the class has none."));
}

TEST(Bytecode, ListsANoteThatFitsNoInstructionAsUnplaced) {
    const RunPtr run = runOf(replaced(sampleText(tillLog), "<uncommon_trap bci='6' reason='null_check'",
                                      "<uncommon_trap bci='7' reason='null_check'"));
    const Table table = codeTable("bytecode", *run, tillTotalId, tillPaths());
    EXPECT_EQ(table.note, "");
    EXPECT_EQ(rowsOf(table, {"bci", "note"}).back(),
              "-|unlock eliminated: NonEscObj; trap planted: null_check (logged at bci 7)");
}

TEST(Bytecode, FindsClassesAndSourcesAnywhereInAProject) {
    const TempFolder project;
    project.write("target/classes/shop/Till.class", tillClass());
    // As in Kotlin, the folder need not match the package; and the file is as Windows saves it.
    project.write("src/main/Till.java", "\xef\xbb\xbf" + replaced(tillSource(), "\n", "\r\n"));
    project.write("other/Till.java", "package other;\n" + std::string(99, '\n'));
    EXPECT_THAT(rowsOf(totalBytecode({{project.path()}, {}}), {"bci", "source"}),
                Contains("63|return net + tax(net);"));
}

TEST(Bytecode, FindsJarsByWildcardAndTheSourceJarBesideThem) {
    const TempFolder folder;
    folder.write("till.jar", readFile(samplePath("code/till.jar")));
    ASSERT_EQ(
        runProcess("jar", {"cfM", (folder / "till-sources.jar").string(), "-C", samplePath("code/src").string(), "."})
            .status,
        0);
    EXPECT_THAT(rowsOf(totalBytecode({{folder / "*"}, {}}), {"bci", "source"}), Contains("63|return net + tax(net);"));
}

TEST(Bytecode, FindsAClassWithAnAccentInAJar) {
    const TempFolder folder;
    const std::string name = "T\xc3\xa4l";
    folder.write("classes/shop/" + name + ".class", replaced(tillClass(), "Till", name));
    const ScopedVariable locale("LC_ALL", "C.UTF-8");
    const std::filesystem::path jar = folder / "till.jar";
    ASSERT_EQ(runProcess("jar", {"cfM", jar.string(), "-C", (folder / "classes").string(), "."}).status, 0);
    const RunPtr run = runOf(replaced(sampleText(tillLog), "Till", name));
    EXPECT_THAT(rowsOf(codeTable("bytecode", *run, tillTotalId, {{jar}, {}}), {"instruction"}), Contains("ireturn"));
}

TEST(Bytecode, NamesABrokenJarWithoutItsFolder) {
    const TempFolder folder;
    const auto broken = folder.write("cut.jar", readFile(samplePath("code/till.jar")).substr(0, 900));
    const Table table = totalBytecode({{broken}, {}});
    EXPECT_EQ(table.note, "shop.Till was not found, and cut.jar is not a jar or zip file, or is cut off.");
    EXPECT_EQ(noteAt(table, 65), refusedTax);
    EXPECT_EQ(totalBytecode({{broken, samplePath("code/till.jar")}, {}}).note, "");
    EXPECT_EQ(totalBytecode({{folder / "gone"}, {}}).note, "shop.Till was not found, and gone does not exist.");
}

TEST(Bytecode, ReportsADamagedClass) {
    const TempFolder folder;
    folder.write("shop/Till.class", tillClass().substr(0, 200));
    EXPECT_THAT(totalBytecode({{folder.path()}, {}}).note, StartsWith("shop.Till cannot be listed: javap failed ("));
}

TEST(Bytecode, SaysSoWhenTheSourceIsTooShort) {
    const TempFolder folder;
    folder.write("shop/Till.java", "package shop;\nclass Till {}\n");
    EXPECT_EQ(totalBytecode({tillPaths().classpath, {folder.path()}}).note,
              "Till.java is another version: it ends before this method's first line.");
}

TEST(Bytecode, ListsDecisionsWithoutAJdk) {
    const TempFolder empty;
    const ScopedVariable home("JAVA_HOME", "");
    const ScopedVariable path("PATH", empty.path().string());
    const Table table = totalBytecode(tillPaths());
    EXPECT_THAT(table.note, HasSubstr("there is no javap in JAVA_HOME or on the path"));
    EXPECT_EQ(noteAt(table, 65), refusedTax);
}

TEST(Bytecode, RunsJavapOncePerClassAndPassesItNoNameFromTheLog) {
    const TempFolder jdk;
    writeJavap(jdk, "echo \"$@\" >> '" + (jdk / "calls").string() + "'; echo 'Error: out of order' >&2; exit 4");
    const ScopedVariable home("JAVA_HOME", jdk.path().string());
    const Table table =
        tableView("bytecode")
            .make(sampleRun(tillLog), {.filter = {.methodText = "shop.Till.t"}, .codePaths = tillPaths()});
    EXPECT_THAT(table.note, StartsWith("shop.Till cannot be listed: javap failed (out of order)."));
    const std::string calls = readFile(jdk / "calls");
    EXPECT_EQ(std::ranges::count(calls, '\n'), 1);
    EXPECT_THAT(calls, Not(HasSubstr("Till")));
}

TEST(Bytecode, NamesFromALogBecomeNeitherOptionsNorPaths) {
    const TempFolder jdk;
    writeJavap(jdk, "echo \"$@\" >> '" + (jdk / "calls").string() + "'");
    jdk.write("classes/placeholder.txt", "");
    jdk.write("Till.class", tillClass());
    const ScopedVariable home("JAVA_HOME", jdk.path().string());
    for (const std::string& name : {std::string("-version"), std::string("../Till"), std::string("..\\Till"),
                                    std::string("java.lang.A;id"), (jdk / "Till").string()}) {
        const RunPtr run = runOf(replaced(sampleText(tillLog), "shop.Till", name));
        EXPECT_NE(codeTable("bytecode", *run, tillTotalId, {{jdk / "classes"}, {}}).note, "") << name;
        EXPECT_EQ(Jdk::find({}).listOwnClass(name, {}), "") << name;
    }
    EXPECT_FALSE(std::filesystem::exists(jdk / "calls"));
}

TEST(Bytecode, MatchesNamesWithSpacesAndAccents) {
    const TempFolder folder;
    folder.write("shop/Till.class", replaced(tillClass(), "discount", "a (\xc3\xa4) b"));
    const RunPtr run = runOf(replaced(sampleText(tillLog), "discount", "a (\\u00e4) b"));
    const Table table = codeTable("bytecode", *run, tillTotalId, {{folder.path()}, {}}, "Till.a (");
    EXPECT_EQ(table.note, "");
    EXPECT_THAT(rowsOf(table, {"bci", "instruction"}), Contains("1|ifge 7"));
}

TEST(Bytecode, SaysWhenDecisionsWereNotRecorded) {
    const std::string log = sampleText(tillLog);
    const RunPtr killed = runOf(log.substr(0, log.find("<compilation_log")));
    EXPECT_EQ(codeTable("bytecode", *killed, tillTotalId, tillPaths()).note,
              "The logs hold no inlining decisions for this compilation.");
}

TEST(Bytecode, AsksForACompilation) {
    const Table table = tableView("bytecode").make(sampleRun(tillLog), {});
    EXPECT_THAT(rowsOf(table), IsEmpty());
    EXPECT_THAT(table.note, HasSubstr("--id N"));
}

TEST(ClassListing, MeasuresMethodsThatEndInAJumpOrASwitch) {
    const ClassListing listing = parseClassListing(R"(Compiled from "Loops.kt"
public final class a.Loops<T extends java.lang.Object> extends a.Base {
  int field;
    descriptor: I

  void spin();
    descriptor: ()V
    Code:
       0: ldc           #7                  // String 1: // x
       2: goto          0

  void choose(int);
    descriptor: (I)V
    Code:
       0: iload_1
       1: lookupswitch  { // 2
                    -5: 0
                    70: 0
               default: 0
          }
    LineNumberTable:
      line 9: 1
      line 8: 0
}
)");
    EXPECT_EQ(listing.name, "a.Loops");
    EXPECT_EQ(listing.sourceFile, "Loops.kt");
    ASSERT_EQ(listing.methods.size(), 2U);
    EXPECT_EQ(listing.methods[0].size, 5);
    EXPECT_EQ(listing.methods[0].bytecodes[0].instruction, "ldc \"1: // x\"");
    EXPECT_EQ(listing.methods[1].size, 28);
    EXPECT_EQ(listing.methods[1].bytecodes[1].instruction, "lookupswitch -5: 0, 70: 0, default: 0");
    EXPECT_EQ(listing.methods[1].bytecodes[1].line, MaybeInt(9));
}

TEST(InlinedFrames, FindsTheSameCodeInAnotherCompilation) {
    const jitlens::Run& run = sampleRun(tillLog);
    const InlinedFrames optimised(run, compilationOf(run, tillTotalId));
    const InlinedFrames profiled(run, compilationOf(run, 30));
    const CallSiteId discount = optimised.inlinedAt({{}, 43}).front();
    EXPECT_EQ(optimised.bciIn({}, {discount, 1}), MaybeInt(43));
    EXPECT_FALSE(optimised.bciIn(discount, {{}, 43}));
    EXPECT_EQ(profiled.counterpartOf(optimised, {discount, 1}),
              (CodePosition{profiled.inlinedAt({{}, 43}).front(), 1}));
    // C1 leaves the interface call as it is.
    EXPECT_EQ(profiled.counterpartOf(optimised, {optimised.inlinedAt({{}, 6}).front(), 0}), (CodePosition{{}, 6}));
}

} // namespace
} // namespace jitlens::test
