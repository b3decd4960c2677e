#include "support/support.h"

#include <jitlens/model/error.h>
#include <jitlens/model/output.h>

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

std::string written(TableFormat format) {
    using Row = std::pair<std::string, Maybe<double>>;
    const Table table = TableBuilder<Row>("Names", {{"=cmd(\"a\", b)", 0.1 + 0.2}, {"red\x1b[31m\\", {}}})
                            .column("name", "Name", &Row::first)
                            .column("ms", "Time", &Row::second)
                            .build();
    std::string out;
    TableWriter writer(format, [&out](std::string_view text) { out += text; });
    writer.write(table, "one");
    writer.finish();
    return out;
}

} // namespace

TEST(TableWriters, TextFromALogStaysText) {
    EXPECT_EQ(written(TableFormat::Csv), "run,name,ms\none,\"'=cmd(\"\"a\"\", b)\",0.3\none,\"red\\u001b[31m\\\",\n");
    EXPECT_EQ(written(TableFormat::Json), "[\n{\"run\": \"one\", \"name\": \"=cmd(\\\"a\\\", b)\", \"ms\": 0.3},\n"
                                          "{\"run\": \"one\", \"name\": \"red\\u001b[31m\\\\\", \"ms\": null}\n]\n");
    EXPECT_EQ(written(TableFormat::Text),
              "run: one\nname             ms\n=cmd(\"a\", b)    0.3\nred\\u001b[31m\\    -\n");
}

TEST(WriteFile, AFailedWriteLeavesTheOldFileWhole) {
    const TempFolder folder;
    const auto path = folder.write("out.csv", "old");
    const auto failing = [](const TextSink& sink) {
        sink("half");
        throw Error("disk full");
    };
    EXPECT_THROW(writeFile(path, {}, failing), Error);
    EXPECT_EQ(readFile(path), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(WriteFile, NeverReplacesAnInputUnderAnyName) {
    const TempFolder folder;
    const std::string log = sampleText("hotspot/osr-jdk21.log.zst");
    const auto path = folder.write("run/hotspot.log", log);
    std::filesystem::create_symlink(path, folder / "link.png");
    const std::vector<LabelledRun> runs = loadRuns(folder / "run");
    for (const auto& output : {path, folder / "link.png"}) {
        EXPECT_THAT([&] { writeFile(output, runs, [](const TextSink& sink) { sink("x"); }); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr("is an input")));
    }
    EXPECT_EQ(readFile(path), log);
}

} // namespace jitlens::test
