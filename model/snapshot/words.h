#pragma once

#include "snapshot_generated.h"

#include <jitlens/model/run.h>

#include <bit>
#include <cmath>

// How each type of field becomes a word, in which 0 is "none", and how a column of words becomes bytes.
namespace jitlens::snapshot {

using Word = std::uint64_t;

constexpr Word zigzag(std::int64_t value) {
    return static_cast<Word>(value) << 1U ^ static_cast<Word>(value >> 63);
}

constexpr std::int64_t unzigzag(Word word) {
    return static_cast<std::int64_t>(word >> 1U ^ (0 - (word & 1U)));
}

// clang-format off
constexpr Compiler lastOf(Compiler /*type*/) { return Compiler::Graal; }
constexpr Tier lastOf(Tier /*type*/) { return Tier::Optimised; }
constexpr Outcome lastOf(Outcome /*type*/) { return Outcome::Stub; }
constexpr PhaseSource lastOf(PhaseSource /*type*/) { return PhaseSource::Nodes; }
constexpr Verdict lastOf(Verdict /*type*/) { return Verdict::Postponed; }
constexpr AnnotationKind lastOf(AnnotationKind /*type*/) { return AnnotationKind::EliminatedLock; }
constexpr RetireCause lastOf(RetireCause /*type*/) { return RetireCause::Other; }
constexpr Gap lastOf(Gap /*type*/) { return Gap::LostRun; }
constexpr Unit lastOf(Unit /*type*/) { return Unit::Seconds; }
constexpr RefiningThreads lastOf(RefiningThreads /*type*/) { return RefiningThreads::Concurrent; }
template <std::unsigned_integral T>
constexpr T lastOf(T /*type*/) { return std::numeric_limits<T>::max(); }
// clang-format on

/// Enums, booleans and unsigned numbers are their own words.
template <class Value>
struct Codec {
    static constexpr Word highest = static_cast<Word>(lastOf(Value()));
    static Word encode(Value value) { return static_cast<Word>(value); }
    static Value decode(Word word) { return static_cast<Value>(word); }
};

template <class Row>
struct Codec<Id<Row>> {
    using Target = Row;
    static Word encode(Id<Row> id) { return id ? Word(id.index()) + 1 : 0; }
    static Id<Row> decode(Word word) { return Id<Row>(word - 1); }
};

/// The lowest number, which is how a Maybe says "none", wraps around to 0.
template <std::signed_integral T>
struct Codec<T> {
    using Unsigned = std::make_unsigned_t<T>;
    static constexpr Word highest = std::numeric_limits<Unsigned>::max();
    static Word encode(T value) { return static_cast<Unsigned>(zigzag(value) + 1); }
    static T decode(Word word) { return static_cast<T>(unzigzag(static_cast<Unsigned>(word - 1))); }
};

template <std::signed_integral T>
struct Codec<Maybe<T>> : Codec<T> {
    static Word encode(Maybe<T> value) { return Codec<T>::encode(*value); }
};

/// Reals are handed over as their bits. `pack` stores them as whole numbers where it can.
struct RealCodec {
    static constexpr double none = std::numeric_limits<double>::lowest();
    static constexpr Word highest = std::numeric_limits<Word>::max();
    static Word encode(double value) { return std::bit_cast<Word>(std::isfinite(value) ? value : none); }
};

template <>
struct Codec<Maybe<double>> : RealCodec {
    static Word encode(Maybe<double> value) { return RealCodec::encode(*value); }
    static double decode(Word word) { return std::bit_cast<double>(word); }
};

template <>
struct Codec<Millis> : RealCodec {
    static Word encode(Millis value) { return RealCodec::encode(value.count()); }
    static Millis decode(Word word) { return Millis(std::bit_cast<double>(word)); }
};

template <>
struct Codec<MaybeMillis> : Codec<Millis> {
    static Word encode(MaybeMillis value) { return Codec<Millis>::encode(*value); }
};

/// Appends a column's planes to `bytes`, in the coding that suits it. It overwrites the words.
stored::Slice pack(std::uint16_t column, bool real, std::span<Word> words, std::string& bytes);

/// Fills `words` from a slice's planes. Throws Damage for a coding that does not suit the column, or a real that is
/// not finite.
void unpack(const stored::Slice& slice, bool real, const char* planes, std::span<Word> words);

} // namespace jitlens::snapshot
