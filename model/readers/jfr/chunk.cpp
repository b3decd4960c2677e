#include "readers/jfr/chunk.h"

namespace jitlens::jfr {
namespace {

constexpr std::uint64_t metadataEvent = 0;
constexpr std::uint64_t checkpointEvent = 1;

/// Passes a checkpoint's start and duration. Gives the distance to the checkpoint before, negative or 0 for none.
std::uint64_t takeCheckpointLink(Cursor& cursor) {
    cursor.number();
    cursor.number();
    return cursor.number();
}

} // namespace

ChunkHeader ChunkHeader::parse(std::string_view header) {
    Cursor cursor(header);
    if (cursor.take(chunkMagic.size()) != chunkMagic) {
        throw Damaged();
    }
    const auto signedField = [&] { return static_cast<std::int64_t>(cursor.bigEndian(8)); };
    ChunkHeader result;
    const std::uint64_t major = cursor.bigEndian(2);
    cursor.take(2);
    if (major != 1 && major != 2) {
        return result;
    }
    result.size = cursor.bigEndian(8);
    result.lastCheckpoint = cursor.bigEndian(8);
    result.metadata = cursor.bigEndian(8);
    result.startUnixNanos = signedField();
    result.duration = std::chrono::nanoseconds(signedField());
    result.startTicks = static_cast<double>(signedField());
    result.ticksPerMs = static_cast<double>(signedField()) / 1000;
    result.finished = cursor.byte() == 0;
    const bool compressedIntegers = (cursor.bigEndian(3) & 1U) != 0;
    result.supported = compressedIntegers;
    if (result.ticksPerMs <= 0 || (result.finished && result.size != 0 && result.size < bytes)) {
        throw Damaged();
    }
    return result;
}

const Type::Field* Value::seek(std::string_view name, Cursor& cursor) const {
    if (m_type == nullptr) {
        return nullptr;
    }
    for (const Type::Field& field : m_type->fields) {
        if (field.name == name) {
            return &field;
        }
        skipField(cursor, field);
    }
    return nullptr;
}

Value Value::valueAt(Cursor cursor, const Type::Field& field) const {
    return field.constant ? m_chunk->constant(*field.type, cursor.number())
                          : Value(*m_chunk, *field.type, cursor.rest());
}

Value Value::operator[](std::string_view field) const {
    Cursor cursor(m_bytes);
    const Type::Field* const found = seek(field, cursor);
    return found != nullptr && !found->array ? valueAt(cursor, *found) : Value();
}

void Value::forEach(std::string_view field, const std::function<bool(const Value&)>& visit) const {
    Cursor cursor(m_bytes);
    const Type::Field* const found = seek(field, cursor);
    if (found == nullptr || !found->array) {
        return;
    }
    const Type::Field element{.type = found->type, .constant = found->constant};
    for (std::uint64_t left = cursor.number(); left > 0 && visit(valueAt(cursor, element)); --left) {
        skipField(cursor, element);
    }
}

MaybeLong Value::integer() const {
    Cursor cursor(m_bytes);
    switch (m_type != nullptr ? m_type->kind : Type::Kind::Record) {
    case Type::Kind::Byte: return cursor.byte();
    case Type::Kind::Int: return static_cast<std::int32_t>(cursor.number());
    case Type::Kind::Long: return static_cast<std::int64_t>(cursor.number());
    default: return {};
    }
}

MaybeInt Value::int32() const {
    const MaybeLong value = integer();
    return value && std::in_range<std::int32_t>(*value) ? MaybeInt(static_cast<std::int32_t>(*value)) : std::nullopt;
}

std::string_view Value::text(std::string& scratch) const {
    constexpr int mostWrappers = 4;
    Value value = *this;
    for (int step = 0; step < mostWrappers && value; ++step) {
        Cursor cursor(value.m_bytes);
        if (value.m_type->kind != Type::Kind::String) {
            value = value.m_type->fields.size() == 1 ? value[value.m_type->fields.front().name] : Value();
        } else if (static_cast<Cursor::StringForm>(cursor.byte()) == Cursor::StringForm::Constant) {
            value = value.m_chunk->constant(*value.m_type, cursor.number());
        } else {
            return Cursor(value.m_bytes).string(scratch);
        }
    }
    return {};
}

Chunk::Chunk(const ChunkHeader& header, std::string bytes, std::unique_ptr<Chunk> previous)
    : m_header(header), m_bytes(std::move(bytes)), m_previous(std::move(previous)) {
    std::vector<std::uint64_t> checkpoints = scan();
    if (m_previous) {
        m_previous->m_previous.reset();
        m_metadata = m_metadata ? m_metadata : m_previous->m_metadata;
    }
    if (!m_metadata) {
        return;
    }
    if (m_damaged) {
        addLinkedCheckpoints(checkpoints);
    }
    for (const std::uint64_t offset : checkpoints) {
        readCheckpoint(offset);
    }
}

Chunk::RawEvent Chunk::eventAt(std::uint64_t offset) const {
    Cursor rest(m_bytes);
    rest.take(offset);
    const std::uint64_t size = Cursor(rest).number();
    Cursor event(rest.take(size));
    event.number();
    const std::uint64_t type = event.number();
    return {size, type, event.rest()};
}

/// Finds the end of the whole events, reads the types and gives the checkpoints. The header names only the last of
/// each, which a chunk that is cut off has lost.
std::vector<std::uint64_t> Chunk::scan() {
    std::vector<std::uint64_t> checkpoints;
    std::uint64_t lastMetadata = 0;
    try {
        while (m_eventsEnd < m_bytes.size()) {
            const RawEvent event = eventAt(m_eventsEnd);
            if (event.type == metadataEvent) {
                lastMetadata = m_eventsEnd;
            } else if (event.type == checkpointEvent) {
                checkpoints.push_back(m_eventsEnd);
            }
            m_eventsEnd += event.size;
        }
    } catch (const Damaged&) {
        m_damaged = true;
    }
    readMetadata(m_header.metadata);
    if (!m_metadata) {
        readMetadata(lastMetadata);
    }
    return checkpoints;
}

void Chunk::readMetadata(std::uint64_t offset) {
    if (offset < ChunkHeader::bytes) {
        return;
    }
    try {
        m_metadata = std::make_shared<const Metadata>(Cursor(eventAt(offset).body));
    } catch (const Damaged&) {
        m_damaged = true;
    }
}

/// Checkpoints behind damage can still be reached from the last one.
void Chunk::addLinkedCheckpoints(std::vector<std::uint64_t>& checkpoints) const {
    try {
        for (std::uint64_t offset = m_header.lastCheckpoint, next = m_bytes.size(); offset > m_eventsEnd;) {
            const RawEvent event = eventAt(offset);
            if (event.type != checkpointEvent || offset + event.size > next) {
                return;
            }
            checkpoints.push_back(offset);
            Cursor cursor(event.body);
            next = offset;
            offset += takeCheckpointLink(cursor);
        }
    } catch (const Damaged&) {
        return;
    }
}

void Chunk::readCheckpoint(std::uint64_t offset) {
    try {
        Cursor cursor(eventAt(offset).body);
        takeCheckpointLink(cursor);
        cursor.byte();
        for (std::uint64_t pools = cursor.number(); pools > 0; --pools) {
            const Type* const type = m_metadata->type(cursor.number());
            if (type == nullptr) {
                throw Damaged();
            }
            for (std::uint64_t left = cursor.number(); left > 0; --left) {
                const std::uint64_t key = cursor.number();
                const std::string_view start = cursor.rest();
                skipValue(cursor, *type);
                m_constants.try_emplace({type->id, key}, start);
            }
        }
    } catch (const Damaged&) {
        m_damaged = true;
    }
}

void Chunk::forEachEvent(const std::function<void(const Value&)>& visit) {
    for (std::uint64_t offset = ChunkHeader::bytes; offset < m_eventsEnd;) {
        const RawEvent event = eventAt(offset);
        offset += event.size;
        const Type* const type = event.type > checkpointEvent ? m_metadata->type(event.type) : nullptr;
        try {
            if (type != nullptr) {
                visit(Value(*this, *type, event.body));
            }
        } catch (const Damaged&) {
            m_damaged = true;
        }
    }
}

Value Chunk::constant(const Type& type, std::uint64_t key) const {
    if (const auto found = m_constants.find({type.id, key}); found != m_constants.end()) {
        return {*this, type, found->second};
    }
    const Type* const earlier = m_previous && m_previous->hasTypes() ? m_previous->m_metadata->type(type.id) : nullptr;
    return earlier != nullptr ? m_previous->constant(*earlier, key) : Value();
}

std::string_view Chunk::typeName(std::uint64_t id) const {
    const Type* const type = m_metadata->type(id);
    return type != nullptr ? std::string_view(type->name) : std::string_view();
}

} // namespace jitlens::jfr
