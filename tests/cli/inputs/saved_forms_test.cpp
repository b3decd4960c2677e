#include "cli/inputs/shell.h"
#include "readers/limits.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStringEncoder>
#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

using testing::HasSubstr;

/// The totals of each run that `summary --format json` printed, or what went wrong.
std::vector<std::string> printedTotals(const ProcessResult& result) {
    if (result.status != 0) {
        return {result.err};
    }
    std::vector<std::string> totals;
    for (const auto& run : QJsonDocument::fromJson(QByteArray::fromStdString(result.out))["runs"].toArray()) {
        totals.emplace_back(QJsonDocument(run.toObject()["totals"].toObject()).toJson(QJsonDocument::Compact).data());
    }
    return totals;
}

std::vector<std::string> totalsOfContent(std::string_view content) {
    return printedTotals(runJitlens({"summary", "--format", "json", "-"}, content));
}

std::string encodedWithMark(const std::string& text, QStringConverter::Encoding encoding) {
    QStringEncoder encoder(encoding, QStringConverter::Flag::WriteBom);
    return QByteArray(encoder(QString::fromStdString(text))).toStdString();
}

class SavedForms : public testing::TestWithParam<const char*> {
protected:
    void SetUp() override {
        clean = printedTotals(runJitlens({"summary", "--format", "json", samplePath(GetParam()).string()}));
        ASSERT_THAT(clean, testing::ElementsAre(testing::StartsWith("{")));
    }

    std::string text = sampleText(GetParam());
    std::vector<std::string> clean;
};

TEST_P(SavedForms, EncodingsAndLineEndsChangeNothing) {
    const std::string windows = replaced(text, "\n", "\r\n");
    EXPECT_EQ(totalsOfContent(windows), clean);
    EXPECT_EQ(totalsOfContent(encodedWithMark(text, QStringConverter::Utf8)), clean);
    EXPECT_EQ(totalsOfContent(encodedWithMark(windows, QStringConverter::Utf16LE)), clean);
    EXPECT_EQ(totalsOfContent(encodedWithMark(text, QStringConverter::Utf16BE)), clean);
}

TEST_P(SavedForms, WhatTerminalsAndPeopleAddChangesNothing) {
    const std::string stamp = "2026-11-03T09:15:42.1234567Z ";
    EXPECT_EQ(totalsOfContent("\n\nNightly run\n===========\n" + text), clean);
    EXPECT_EQ(totalsOfContent(stamp + replaced(text, "\n", "\n" + stamp) + "done\n"), clean);
    EXPECT_EQ(totalsOfContent("\x1b[32m" + replaced(text, "\n", "\x1b[0m\n\x1b[32m")), clean);
}

TEST_P(SavedForms, AnyAmountOfTextOrZerosAboveChangesNothing) {
    EXPECT_EQ(totalsOfContent(replaced(std::string(20'000, '\n'), "\n", "Downloading\n") + text + "Done\n"), clean);
    EXPECT_EQ(totalsOfContent(std::string(limits::lineBytes + 1000, '\0') + text), clean);
}

TEST_P(SavedForms, PackingAndNamesChangeNothing) {
    const TempFolder folder;
    folder.write("log", text);
    for (const std::string pack : {"gzip -c log >", "zstd -c log >", "xz -1 -c log >", "gzip -c log | zstd >",
                                   "tar cf - log >", "tar czf - log >", "cmake -E tar cf z --format=zip log; mv z"}) {
        const std::string script = pack + R"( 'ü b.csv' && "$jitlens" summary --format json 'ü b.csv')";
        EXPECT_EQ(printedTotals(runShell(folder, script)), clean) << pack;
    }
    EXPECT_EQ(printedTotals(runShell(folder, R"(gzip -c log | "$jitlens" summary --format json -)")), clean);
}

INSTANTIATE_TEST_SUITE_P(Formats, SavedForms,
                         testing::Values("hotspot/osr-jdk21.log.zst", "g1/dec-time.log.zst",
                                         "systemds/functions-parfor.txt.zst"));

TEST(MachineCodeInACiLog, IsThatOfTheCleanLog) {
    const std::string log = sampleText("hotspot/asm-hex-jdk17.log.zst");
    const auto codeOf = [](const std::string& content) {
        const TempFolder folder;
        return runJitlens({"table", "assembly", "--id", "2", folder.write("log", content).string()}).out;
    };
    ASSERT_THAT(codeOf(log), HasSubstr("mov "));
    for (const std::string above : {"\n", "Nightly run\n===========\n"}) {
        EXPECT_EQ(codeOf(replaced(above + log, "\n", "\r\n2026-11-03T09:15:42.1234567Z ")), codeOf(log)) << above;
    }
}

TEST(Archives, GiveTheRunsOfTheFolderThatWasPacked) {
    const TempFolder folder;
    for (const char* name : {"gc.log", "gc.log.0", "gc.log.1", "gc.log.2"}) {
        folder.write("runs/a/" + std::string(name), sampleText("g1/rotated/" + std::string(name) + ".zst"));
    }
    folder.write("runs/b/hotspot.log", sampleText("hotspot/osr-jdk21.log.zst"));
    folder.write("runs/c/out.txt", sampleText("systemds/appended.txt.zst"));
    const auto unpacked = printedTotals(runShell(folder, R"("$jitlens" summary --format json runs)"));
    EXPECT_EQ(unpacked.size(), 6);
    // Packers list files in any order.
    const std::string files = " runs/a/gc.log.2 runs/c/out.txt runs/a/gc.log runs/b runs/a/gc.log.0 runs/a/gc.log.1";
    for (const std::string pack : {"tar czf packed", "cmake -E tar cf packed --format=zip"}) {
        EXPECT_EQ(printedTotals(runShell(folder, pack + files + R"( && "$jitlens" summary --format json packed)")),
                  unpacked);
    }
}

TEST(Archives, ACutOneGivesWhatCameBeforeAndSaysSo) {
    const TempFolder folder;
    folder.write("log", sampleText("hotspot/tour-jdk21.log.zst"));
    const ProcessResult result = runShell(folder, R"(gzip -c log | head -c 20000 | "$jitlens" table compilations -)");
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, HasSubstr("java.lang."));
    EXPECT_THAT(result.err, HasSubstr("cut off"));
}

TEST(Archives, AnEncryptedOneIsCalledSo) {
    const TempFolder folder;
    folder.write("log", sampleText("systemds/basic.txt.zst"));
    const ProcessResult result = runShell(folder, R"(zip -q -P word logs.zip log && "$jitlens" summary logs.zip)");
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.err, "jitlens: logs.zip: the archive is encrypted; unpack it with its password first\n");
}

TEST(Archives, AreNeverUnpackedToDisk) {
    const TempFolder folder;
    folder.write("log", sampleText("systemds/basic.txt.zst"));
    const ProcessResult result = runShell(folder, R"(mkdir in tmp && cd in && tar cPf ../packed ../log && rm ../log &&
        TMPDIR=$PWD/../tmp "$jitlens" summary ../packed > /dev/null && cd .. && find . -type f)");
    EXPECT_EQ(result.out, "./packed\n") << result.err;
}

TEST(OtherFiles, AreToldWhatTheyAreNot) {
    using namespace std::string_literals;
    const auto refusal = [](const std::string& content) {
        const ProcessResult result = runJitlens({"summary", "-"}, content);
        return result.status == 1 ? result.err : "not refused";
    };
    EXPECT_THAT(refusal("JAVA PROFILE 1.0.2\0\0\0\0\b"s), HasSubstr("heap dump"));
    EXPECT_THAT(refusal("+ (warm) java/lang/String.length()I @ 00007F00-00007F40 OrdinaryMethod\n"),
                HasSubstr("OpenJ9"));
    EXPECT_THAT(refusal(""), HasSubstr("empty"));
}

} // namespace
} // namespace jitlens::test
