#pragma once

#include "core/run_builder.h"

#include <jitlens/model/error.h>
#include <jitlens/model/load.h>

namespace jitlens {

class ByteStream {
public:
    virtual ~ByteStream() = default;

    /// Gives at least one byte, or none at the end.
    virtual std::size_t read(std::span<char> into) = 0;
    /// Why the stream ended early; empty if it did not.
    virtual std::string damage() const { return {}; }
};

/// One file or archive entry as readers get it: unpacked, without leading zeros and, if it had a byte order mark,
/// decoded to UTF-8 without it. Offsets count these bytes.
class Input {
public:
    static constexpr std::size_t headBytes = 64 << 10U;
    static constexpr std::size_t identifyingBytes = 256;

    Input(SourceInfo source, ByteStream& stream, const LoadOptions& options);

    const SourceInfo& source() const { return m_source; }
    const LoadOptions& options() const { return m_options; }
    /// The first bytes, which `read` still gives.
    std::string_view head() const { return m_head; }

    /// Fills `into`, unless the input ends first. Throws Cancelled if asked to stop, and Error if it unpacks past a
    /// limit.
    std::size_t read(std::span<char> into);
    /// How many bytes `read` has given.
    std::uint64_t offset() const { return m_offset; }

    /// Throws the Error "FILE: cause".
    [[noreturn]] void refuse(std::string_view cause) const;

private:
    std::size_t fill(std::span<char> into);

    SourceInfo m_source;
    ByteStream& m_stream;
    const LoadOptions& m_options;
    std::string m_head;
    std::uint64_t m_offset = 0;
};

} // namespace jitlens
