#include "readers/hotspot/safe_cut.h"
#include "readers/hotspot/tag_scanner.h"

#include <absl/strings/str_cat.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace jitlens::hotspot {
namespace {

BlockText indexed(std::string_view text) {
    BlockText block;
    std::ranges::copy(text, block.extend(text.size()).begin());
    block.index();
    return block;
}

/// The `reason` of each tag, or "torn".
std::vector<std::string> reasonsIn(std::string_view text) {
    const BlockText block = indexed(text);
    std::vector<std::string> reasons;
    for (TagScanner tag(block); tag.next();) {
        reasons.emplace_back(tag.parse() ? tag.text("reason") : "torn");
    }
    return reasons;
}

rc::Gen<std::string> textOfLengthUpTo(std::size_t most) {
    return rc::gen::map(rc::gen::inRange<std::size_t>(0, most),
                        [](std::size_t size) { return std::string(size, 'x'); });
}

} // namespace

TEST(HotSpotTagScanner, FindsAttributesInAnyOrderAtAnyOffset) {
    EXPECT_TRUE(rc::check([] {
        const std::string name = *textOfLengthUpTo(200);
        const std::int32_t count = *rc::gen::arbitrary<std::int32_t>() >> *rc::gen::inRange(1, 32);
        const std::int32_t seconds = *rc::gen::inRange(0, 1 << 30) >> *rc::gen::inRange(0, 30);
        std::vector<std::string> attributes = {" name='" + name + "'", " count='" + std::to_string(count) + "'",
                                               " iicount='7'", " stamp='" + std::to_string(seconds) + ".025'"};
        for (int step = *rc::gen::inRange(0, 24); step > 0; --step) {
            std::ranges::next_permutation(attributes);
        }
        const BlockText block = indexed(*textOfLengthUpTo(70) + "\n<call" +
                                        std::accumulate(attributes.begin(), attributes.end(), std::string()) +
                                        *rc::gen::element<std::string>("/>\n", ">\r\n", "/> text\n", "/>"));
        TagScanner tag(block);
        RC_ASSERT(tag.next() && tag.is("call") && tag.parse());
        RC_ASSERT(tag.stamp() == MaybeMillis(Millis(seconds * 1000.0 + 25)));
        RC_ASSERT(tag.integer("count") == MaybeInt(count));
        RC_ASSERT(tag.text("name") == name);
        RC_ASSERT(!tag.has("unt"));
        RC_ASSERT(!tag.next());
    }));
}

TEST(HotSpotTagScanner, ALoneQuoteTearsOnlyItsOwnLine) {
    for (std::size_t indent = 0; indent < 130; ++indent) {
        EXPECT_THAT(
            reasonsIn(std::string(indent, ' ') +
                      "it's\n<a reason='one'/>\n<a reason='two/>\n<a reason='can't'/>\n"
                      "<a reason='can't or won't' b='1'/>\n<a reason='<init>'/>\n<a reason='cut<a reason='last'/>"),
            testing::ElementsAre("one", "torn", "can't", "can't or won't", "<init>", "torn", "last"));
    }
}

TEST(HotSpotTagScanner, ATagThatLostAStretchIsTornThoughItsQuotesPairUp) {
    using namespace std::string_view_literals;
    for (std::size_t indent = 0; indent < 130; ++indent) {
        EXPECT_THAT(reasonsIn(std::string(indent, ' ')
                                  .append("<a stamp='0.4'done stamp='0.4'/>\n<a uses='1' os'4'>\n"
                                          "<a size=\0\0'616'/>\n<a nodes='440'phase>\n"sv)),
                    testing::ElementsAre("torn", "torn", "torn", "torn"));
    }
    const BlockText block = indexed("<a id='1'3' stamp='0.607''/>\n");
    TagScanner tag(block);
    ASSERT_TRUE(tag.next() && tag.parse());
    EXPECT_FALSE(tag.integer("id"));
    EXPECT_FALSE(tag.stamp());
}

TEST(HotSpotSafeCut, EndsBeforeAnOpenTaskAndOtherwiseAfterTheLastLine) {
    for (std::size_t length = 0; length < 140; ++length) {
        const std::string body = "<task_done/>\n" + std::string(length, 't') + "k\n";
        const std::string closed = absl::StrCat("<task compile_id='1'>\n", body, "</task>\n", body);
        EXPECT_EQ(safeCut(closed + "<bc"), closed.size());
        EXPECT_EQ(safeCut(absl::StrCat(closed, "<task compile_id='2'>\n", body, "</task>")), closed.size());
        EXPECT_EQ(safeCut("<task compile_id='2'>\n" + body), 0U);
    }
}

} // namespace jitlens::hotspot
