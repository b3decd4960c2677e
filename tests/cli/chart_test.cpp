#include "support/support.h"

#include <QImage>

#include <gmock/gmock.h>

namespace jitlens::test {

class DrawingCommand : public testing::Test {
protected:
    ProcessResult chart(const std::string& name, const std::string& output, std::vector<std::string> options = {}) {
        options.insert(options.begin(), {"chart", name, log, "-o", folder / output});
        return runJitlens(options);
    }

    TempFolder folder;
    std::string log = samplePath("hotspot/tour-jdk8.log.zst");
};

TEST_F(DrawingCommand, WritesTheFormatOfTheSuffixAtTheGivenSize) {
    for (const auto& [name, start] :
         {std::pair("a.PNG", "\x89PNG"), {"a.svg", "<svg"}, {"a.pdf", "%PDF"}, {"a.csv", "panel,"}}) {
        const ProcessResult result = chart("node-growth", name, {"--size", "640x480", "--dark"});
        EXPECT_EQ(result.status, 0) << result.err;
        EXPECT_TRUE(readFile(folder / name).starts_with(start)) << name;
    }
    const QImage image(QString::fromStdString(folder / "a.PNG"));
    EXPECT_EQ(image.size(), QSize(640, 480));
    EXPECT_LT(image.pixelColor(1, 1).lightness(), 64);
}

TEST_F(DrawingCommand, WhatMatchesNothingIsAnErrorAndWritesNoFile) {
    for (const auto& [option, value] : {std::pair("--method", "NoSuchMethod"), {"--id", "99999"}}) {
        const ProcessResult result = chart("node-growth", "a.png", {option, value});
        EXPECT_EQ(result.status, 1);
        EXPECT_THAT(result.err, testing::HasSubstr(std::string("matches ") + option + " " + value));
    }
    EXPECT_FALSE(std::filesystem::exists(folder / "a.png"));
}

TEST_F(DrawingCommand, WrongUsageExitsWithTwo) {
    EXPECT_EQ(chart("nonsense", "a.png").status, 2);
    EXPECT_EQ(chart("timeline", "a.gif").status, 2);
    for (const char* size : {"800", "0x0", "800x99999", "axb"}) {
        EXPECT_EQ(chart("timeline", "a.png", {"--size", size}).status, 2) << size;
    }
    EXPECT_EQ(runJitlens({"report", "--base", log, "-o", folder / "a.html"}).status, 2);
}

TEST_F(DrawingCommand, SaysWhichFlagsWouldRecordMore) {
    log = samplePath("hotspot/osr-jdk21.log.zst");
    const ProcessResult result = chart("node-growth", "a.svg");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, testing::HasSubstr("MemStat"));
}

TEST_F(DrawingCommand, NoOutputReplacesAnInput) {
    const std::string text = sampleText("hotspot/osr-jdk8.log.zst");
    log = folder.write("log.svg", text);
    EXPECT_EQ(chart("timeline", "log.svg").status, 1);
    EXPECT_EQ(runJitlens({"report", log, "-o", log}).status, 1);
    EXPECT_EQ(runJitlens({"trace", log, "-o", log}).status, 1);
    EXPECT_EQ(readFile(log), text);
}

TEST_F(DrawingCommand, AReportNeedsNoOtherFileAndNamesNoFolder) {
    ASSERT_EQ(runJitlens({"report", log, "-o", folder / "r.html"}).status, 0);
    const std::string html = readFile(folder / "r.html");
    EXPECT_THAT(html, testing::HasSubstr("<figure><svg"));
    for (const std::string& foreign :
         std::vector<std::string>{"<script", "src=", "href=\"http", "url(", sourceFolder()}) {
        EXPECT_EQ(html.find(foreign), std::string::npos) << foreign;
    }
}

} // namespace jitlens::test
