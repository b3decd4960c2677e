#include "readers/input/streams.h"
#include "readers/limits.h"
#include "readers/lines/clean_line.h"
#include "readers/lines/line_driver.h"

#include <gmock/gmock.h>

#include <random>

namespace jitlens::test {
namespace {

using testing::ElementsAre;

/// Notes each line as "number@offset:text", and wants the one after a line that ends in a backslash.
class NotingReader : public LineReader {
public:
    NotingReader(std::vector<std::string_view> markers, bool claims, std::vector<std::string>& notes)
        : m_markers(std::move(markers)), m_claims(claims), m_notes(notes) {}

    std::span<const std::string_view> markers() const override { return m_markers; }
    bool needsNextLine() const override { return m_needsNext; }
    void beginFile(const SourceInfo& /*source*/) override {}
    bool read(const Line& line) override {
        m_notes.push_back(std::to_string(line.number) + "@" + std::to_string(line.offset) + ":" +
                          std::string(line.text) + (line.cut ? "(cut)" : ""));
        m_needsNext = line.text.ends_with('\\');
        return m_claims;
    }
    std::vector<RunPart> finish() override { return {}; }

private:
    std::vector<std::string_view> m_markers;
    bool m_claims;
    bool m_needsNext = false;
    std::vector<std::string>& m_notes;
};

/// What readers with these markers are given, all in one list.
std::vector<std::string> linesGiven(std::string_view text, const std::vector<std::vector<std::string_view>>& markers,
                                    std::size_t blockBytes = LoadOptions().blockBytes, bool claim = false) {
    std::vector<std::string> notes;
    std::vector<std::unique_ptr<LineReader>> readers;
    readers.reserve(markers.size());
    for (const auto& ofReader : markers) {
        readers.push_back(std::make_unique<NotingReader>(ofReader, claim, notes));
    }
    MemoryStream stream(text);
    const LoadOptions options{.blockBytes = blockBytes};
    Input input({.name = "out.txt"}, stream, options);
    readLines(input, readers);
    return notes;
}

TEST(LineDriver, AnyLineEndAndBlockSizeGiveTheSameLines) {
    const std::string text = "a key\r\nother\rkey \\\n\nmore\r\nk\x1b[1mey\rlast key";
    for (std::size_t blockBytes = 1; blockBytes <= text.size() + 1; ++blockBytes) {
        EXPECT_THAT(linesGiven(text, {{"key"}}, blockBytes),
                    ElementsAre("1@0:a key", "3@13:key \\", "4@19:", "6@26:key", "7@34:last key(cut)"))
            << blockBytes;
    }
    EXPECT_THAT(linesGiven("key\r", {{"key"}}), ElementsAre("1@0:key"));
}

TEST(LineDriver, SeveralThreadsGiveTheSameLines) {
    std::string text;
    for (std::size_t i = 0; text.size() < 4 * Input::headBytes; ++i) {
        text += std::string(i % 500 == 0 ? 9000 : i % 40, '.') + (i % 3 == 0 ? "key\r\n" : "key\r");
    }
    EXPECT_EQ(linesGiven(text, {{"key"}}, 4096), linesGiven(text, {{"key"}}, text.size() + 1));
}

TEST(LineDriver, NoBreakSpacesFromAWebPageAreSpaces) {
    EXPECT_THAT(linesGiven("other\nmy\u00a0key\n", {{"my key"}}), ElementsAre("2@6:my key"));
}

TEST(LineDriver, AClaimedLineGoesNoFurther) {
    EXPECT_EQ(linesGiven("a b\n", {{"a"}, {"b"}}, 64, false).size(), 2);
    EXPECT_EQ(linesGiven("a b\n", {{"a"}, {"b"}}, 64, true).size(), 1);
}

TEST(LineDriver, FindsExactlyTheLinesThatAPlainSearchFinds) {
    std::mt19937 random(7); // NOLINT(cert-msc51-cpp): the same text every time
    const auto word = [&](std::size_t length) {
        std::string text;
        // These share their low four bits in pairs.
        std::generate_n(std::back_inserter(text), length, [&] { return "aqbr \xe1"[random() % 6]; });
        return text;
    };
    std::vector<std::string> words;
    for (std::size_t i = 0; i < 40; ++i) {
        words.push_back(word(4 + i % 9));
    }
    std::string text;
    std::vector<std::string> expected;
    for (int number = 1; number <= 2000; ++number) {
        const std::string line = word(random() % 70) + (number % 5 == 0 ? words[random() % words.size()] : "");
        if (std::ranges::any_of(words, [&](const std::string& each) { return line.find(each) != line.npos; })) {
            expected.push_back(std::to_string(number) + "@" + std::to_string(text.size()) + ":" + line);
        }
        text += line + '\n';
    }
    EXPECT_EQ(linesGiven(text, {{words.begin(), words.end()}}, 1000), expected);
}

TEST(LineDriver, GivesUpOnABinaryFileButNotOnARunOfZeros) {
    using namespace std::string_literals;
    EXPECT_THAT(linesGiven("\x01\x02\0\0key\n"s, {{"key"}}), ElementsAre());
    EXPECT_THAT(linesGiven("\0\0\0key\n"s, {{"key"}}), ElementsAre("1@0:key"));
}

TEST(LineDriver, RefusesALinePastTheLimit) {
    EXPECT_THAT([] { linesGiven(std::string(limits::lineBytes + 1, 'x'), {{"key"}}, 16U << 20U); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("64 MiB")));
}

TEST(CleanLine, DropsWhatTerminalsAndCiSystemsAdd) {
    std::string scratch;
    for (const char* line :
         {"\x1b[0;31m  text\x1b[0m\r", "2026-11-03T09:15:42.1234567Z   text", "[2026-11-03T09:15:42.123Z]   text",
          "09:15:42   text", "[09:15:42]   text", "2026-11-03 09:15:42,123   text",
          "2026-11-03T09:15:42.123456789-05:00   text", "\x1b]0;title\a  text\x1b(B\x1b[K", "  text\x1b["}) {
        EXPECT_EQ(cleanLine(line, scratch), "  text") << line;
        EXPECT_TRUE(mayNeedTrimming(line) || needsRewriting(line)) << line;
    }
    const std::string_view decorated = "[2027-01-02T17:07:58.454+0000] Using G1";
    EXPECT_EQ(cleanLine(decorated, scratch), decorated);
}

} // namespace
} // namespace jitlens::test
