#include "readers/input/text.h"

#include <jitlens/model/units.h>

#include <gtest/gtest.h>

namespace jitlens {

TEST(Units, QuantitiesReadWell) {
    EXPECT_EQ(formatQuantity(1234567, Unit::Count), "1,234,567");
    EXPECT_EQ(formatQuantity(-1234, Unit::Nodes), "-1,234");
    EXPECT_EQ(formatQuantity(1234, Unit::None), "1234");
    EXPECT_EQ(formatQuantity(0, Unit::Milliseconds), "0 ms");
    EXPECT_EQ(formatQuantity(2350, Unit::Milliseconds), "2.35 s");
    EXPECT_EQ(formatQuantity(41500, Unit::Microseconds), "41.5 ms");
    EXPECT_EQ(formatQuantity(325, Unit::Bytes), "325 B");
    EXPECT_EQ(formatQuantity(1'200'000, Unit::Bytes), "1.2 MB");
    EXPECT_EQ(formatCount(1, "trap"), "1 trap");
    EXPECT_EQ(formatCount(1204, "class", "classes"), "1,204 classes");
}

TEST(Units, NotRecordedIsNeverZero) {
    MaybeInt sum;
    sum += MaybeInt();
    EXPECT_FALSE(sum);
    sum += 0;
    EXPECT_EQ(sum, 0);
    EXPECT_FALSE(sum - MaybeInt());
}

TEST(Units, RealsTakeEitherDecimalMark) {
    EXPECT_EQ(parseReal("0,232"), 0.232);
    EXPECT_EQ(parseReal("1,21666e+06"), 1216660.0);
    EXPECT_EQ(parseReal("6000.000000"), 6000.0);
    EXPECT_FALSE(parseReal("never"));
    EXPECT_FALSE(parseReal("1e999"));
    std::string_view sentence = "20, next";
    EXPECT_EQ(takeReal(sentence), 20.0);
    EXPECT_EQ(sentence, ", next");
}

} // namespace jitlens
