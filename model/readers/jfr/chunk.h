#pragma once

#include "readers/jfr/metadata.h"

#include <jitlens/model/units.h>

#include <functional>

namespace jitlens::jfr {

inline constexpr std::string_view chunkMagic{"FLR\0", 4};

struct ChunkHeader {
    static constexpr std::size_t bytes = 68;

    /// Throws Damaged.
    static ChunkHeader parse(std::string_view header);

    bool supported = false; ///< of a version and an encoding that jitlens reads
    bool finished = false;  ///< false for the chunk that a running or killed JVM was writing
    std::uint64_t size = 0;
    std::uint64_t lastCheckpoint = 0;
    std::uint64_t metadata = 0;
    std::int64_t startUnixNanos = 0;
    Millis duration{};
    double startTicks = 0;
    double ticksPerMs = 0;
};

class Chunk;

/// An event, a constant or one of their fields, decoded as it is asked for. A missing value answers with nothing, so
/// that a field which another JDK version lacks is simply not recorded. Any accessor may throw Damaged.
class Value {
public:
    Value() = default;
    Value(const Chunk& chunk, const Type& type, std::string_view bytes)
        : m_chunk(&chunk), m_type(&type), m_bytes(bytes) {}

    explicit operator bool() const { return m_type != nullptr; }
    std::string_view typeName() const { return m_type->name; }
    /// The same for every use of one constant while its chunk lives.
    const void* identity() const { return m_bytes.data(); }

    Value operator[](std::string_view field) const;
    /// Visits the elements of an array field until the visitor returns false.
    void forEach(std::string_view field, const std::function<bool(const Value&)>& visit) const;

    MaybeLong integer() const;
    MaybeInt int32() const;
    bool isTrue() const { return integer().valueOr(0) != 0; }
    /// A string, also one that a record such as a symbol wraps. It may be put together in `scratch`.
    std::string_view text(std::string& scratch) const;

private:
    const Type::Field* seek(std::string_view name, Cursor& cursor) const;
    Value valueAt(Cursor cursor, const Type::Field& field) const;

    const Chunk* m_chunk = nullptr;
    const Type* m_type = nullptr;
    std::string_view m_bytes;
};

/// One self-contained part of a recording: events, the constants that they refer to, and their types.
class Chunk {
public:
    /// `bytes` begin with the header, and may be fewer than it says. Events written as chunks change over may use the
    /// constants of the one before, and a chunk that is cut off may need its types.
    Chunk(const ChunkHeader& header, std::string bytes, std::unique_ptr<Chunk> previous);
    Chunk(const Chunk&) = delete;
    Chunk& operator=(const Chunk&) = delete;

    const ChunkHeader& header() const { return m_header; }
    bool hasTypes() const { return m_metadata != nullptr; }
    /// Whether any event or constant read so far was damaged.
    bool damaged() const { return m_damaged; }

    /// Visits events in the file's order. One that throws Damaged is left out.
    void forEachEvent(const std::function<void(const Value&)>& visit);
    Value constant(const Type& type, std::uint64_t key) const;
    std::string_view typeName(std::uint64_t id) const;

private:
    struct RawEvent {
        std::uint64_t size = 0;
        std::uint64_t type = 0;
        std::string_view body;
    };

    RawEvent eventAt(std::uint64_t offset) const;
    std::vector<std::uint64_t> scan();
    void readMetadata(std::uint64_t offset);
    void readCheckpoint(std::uint64_t offset);
    void addLinkedCheckpoints(std::vector<std::uint64_t>& checkpoints) const;

    ChunkHeader m_header;
    std::string m_bytes;
    std::unique_ptr<Chunk> m_previous;
    std::shared_ptr<const Metadata> m_metadata;
    absl::flat_hash_map<std::pair<std::uint64_t, std::uint64_t>, std::string_view> m_constants; ///< by type and key
    std::uint64_t m_eventsEnd = ChunkHeader::bytes;
    bool m_damaged = false;
};

} // namespace jitlens::jfr
