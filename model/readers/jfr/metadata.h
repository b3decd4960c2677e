#pragma once

#include "readers/jfr/cursor.h"

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <vector>

namespace jitlens::jfr {

struct Type {
    enum class Kind : std::uint8_t { Record, Byte, Int, Long, Float, Double, String };
    struct Field {
        std::string name;
        const Type* type = nullptr;
        bool constant = false; ///< holds the key of a value in the type's constant pool
        bool array = false;
    };

    std::uint64_t id = 0;
    std::string name;
    Kind kind = Kind::Record;
    std::vector<Field> fields;
};

/// The types that a chunk declares. Events and constants can be read only through them.
class Metadata {
public:
    /// From the body of a metadata event. Throws Damaged.
    explicit Metadata(Cursor body);

    /// Null for an unknown id.
    const Type* type(std::uint64_t id) const;

private:
    absl::flat_hash_map<std::uint64_t, std::unique_ptr<Type>> m_types;
};

void skipValue(Cursor& cursor, const Type& type, std::size_t depth = 0);
void skipField(Cursor& cursor, const Type::Field& field, std::size_t depth = 0);

} // namespace jitlens::jfr
