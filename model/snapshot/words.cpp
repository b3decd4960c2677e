#include "snapshot/words.h"

#include "snapshot/format.h"

#include <algorithm>
#include <array>

namespace jitlens::snapshot {
namespace {

using WholeCodec = Codec<std::int64_t>;

bool isWhole(Word bits) {
    const auto value = std::bit_cast<double>(bits);
    return value == RealCodec::none ||
           (std::abs(value) < 0x1p53 &&
            std::bit_cast<Word>(static_cast<double>(static_cast<std::int64_t>(value))) == bits);
}

Word deltaOf(Word word, Word& last) {
    return word == 0 ? 0 : zigzag(static_cast<std::int64_t>(word - std::exchange(last, word))) + 1;
}

bool deltasPay(std::span<const Word> words) {
    std::size_t plainBits = 0;
    std::size_t deltaBits = 0;
    Word last = 0;
    for (const Word word : words) {
        const Word delta = deltaOf(word, last);
        if (delta == 0 && word != 0) {
            return false; // the one difference that has no word
        }
        plainBits += std::bit_width(word);
        deltaBits += std::bit_width(delta);
    }
    return deltaBits * 2 < plainBits;
}

stored::Coding recode(bool real, std::span<Word> words) {
    if (real) {
        if (!std::ranges::all_of(words, isWhole)) {
            return stored::Coding::Bits;
        }
        for (Word& word : words) {
            const auto value = std::bit_cast<double>(word);
            word = value == RealCodec::none ? 0 : WholeCodec::encode(static_cast<std::int64_t>(value));
        }
    }
    if (!deltasPay(words)) {
        return stored::Coding::Plain;
    }
    Word last = 0;
    for (Word& word : words) {
        word = deltaOf(word, last);
    }
    return stored::Coding::Delta;
}

template <std::size_t... Plane>
void joinEach(const unsigned char* planes, std::span<Word> words, std::index_sequence<Plane...> /*each*/) {
    const std::size_t count = words.size();
    for (std::size_t i = 0; i < count; ++i) {
        words[i] = (Word(0) | ... | (Word(planes[Plane * count + i]) << (8 * Plane)));
    }
}

template <std::size_t Count>
void joinPlanes(const char* planes, std::span<Word> words) {
    joinEach(reinterpret_cast<const unsigned char*>(planes), words, std::make_index_sequence<Count>());
}

constexpr std::array joiners = {joinPlanes<1>, joinPlanes<2>, joinPlanes<3>, joinPlanes<4>,
                                joinPlanes<5>, joinPlanes<6>, joinPlanes<7>, joinPlanes<8>};

} // namespace

stored::Slice pack(std::uint16_t column, bool real, std::span<Word> words, std::string& bytes) {
    const stored::Coding coding = recode(real, words);
    const auto planes = static_cast<std::uint8_t>((std::bit_width(std::ranges::max(words) | 1U) + 7) / 8);
    for (unsigned plane = 0; plane < planes; ++plane) {
        const std::size_t start = bytes.size();
        bytes.resize(start + words.size());
        std::ranges::transform(words, &bytes[start],
                               [plane](Word word) { return static_cast<char>(word >> 8 * plane); });
    }
    return {column, coding, planes};
}

void unpack(const stored::Slice& slice, bool real, const char* planes, std::span<Word> words) {
    if (slice.planes() == 0 || slice.planes() > joiners.size() ||
        slice.coding() > (real ? stored::Coding::Bits : stored::Coding::Delta)) {
        throw Damage("a column has an unknown coding");
    }
    joiners[slice.planes() - 1](planes, words);
    if (slice.coding() == stored::Coding::Delta) {
        Word last = 0;
        for (Word& word : words) {
            const Word present = word == 0 ? 0 : ~Word(0);
            last += static_cast<Word>(unzigzag(word - 1)) & present;
            word = last & present;
        }
    }
    if (slice.coding() == stored::Coding::Bits) {
        if (!std::ranges::all_of(words, [](Word word) { return std::isfinite(std::bit_cast<double>(word)); })) {
            throw Damage("a number is not finite");
        }
    } else if (real) {
        for (Word& word : words) {
            word = std::bit_cast<Word>(word == 0 ? RealCodec::none : static_cast<double>(WholeCodec::decode(word)));
        }
    }
}

} // namespace jitlens::snapshot
