// Included once for each instruction set, after Highway.
#if defined(JITLENS_BYTE_BITS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef JITLENS_BYTE_BITS_INL_H
#undef JITLENS_BYTE_BITS_INL_H
#else
#define JITLENS_BYTE_BITS_INL_H
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace jitlens::HWY_NAMESPACE {

template <class Tag>
HWY_INLINE std::uint64_t bitsOfLanes(Tag tag, hwy::HWY_NAMESPACE::Mask<Tag> mask) {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t bits = 0;
    hwy::HWY_NAMESPACE::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
}

/// A bit for each of the 64 bytes at `text`, lowest first, set where it is one of the `wanted`.
template <class... Chars>
HWY_INLINE std::uint64_t bitsOf(const char* text, Chars... wanted) {
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::CappedTag<std::uint8_t, 64> tag;
    std::uint64_t bits = 0;
    HWY_UNROLL(4)
    for (std::size_t lane = 0; lane < 64; lane += hn::Lanes(tag)) {
        const auto bytes = hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(text) + lane);
        auto found = hn::FirstN(tag, 0);
        ((found = hn::Or(found, hn::Eq(bytes, hn::Set(tag, static_cast<std::uint8_t>(wanted))))), ...);
        bits |= bitsOfLanes(tag, found) << lane;
    }
    return bits;
}

} // namespace jitlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
