#include "readers/jfr/metadata.h"

#include "readers/input/text.h"

namespace jitlens::jfr {
namespace {

/// Of the elements of the metadata, and of records within records. Real recordings nest five deep.
constexpr std::size_t deepestRecord = 32;

Type::Kind kindOf(std::string_view name) {
    using enum Type::Kind;
    static constexpr std::pair<std::string_view, Type::Kind> primitives[] = {
        {"boolean", Byte}, {"byte", Byte},     {"char", Int},
        {"short", Int},    {"int", Int},       {"long", Long},
        {"float", Float},  {"double", Double}, {"java.lang.String", String}};
    const auto* const found = std::ranges::find(primitives, name, &std::pair<std::string_view, Type::Kind>::first);
    return found == std::end(primitives) ? Record : found->second;
}

/// Reads the tree of elements, of which only classes and their fields matter.
class DeclarationReader {
public:
    struct Declaration {
        Type type;
        std::vector<std::uint64_t> fieldTypes;
    };

    explicit DeclarationReader(Cursor body) : m_cursor(body) {}

    std::vector<Declaration> read() {
        for (int i = 0; i < 3; ++i) { // start, duration and serial number
            m_cursor.number();
        }
        std::string scratch;
        for (std::uint64_t left = m_cursor.number(); left > 0; --left) {
            m_strings.emplace_back(m_cursor.string(scratch));
        }
        readElement({}, 0);
        return std::move(m_declarations);
    }

private:
    std::string_view string() {
        const std::uint64_t index = m_cursor.number();
        if (index >= m_strings.size()) {
            throw Damaged();
        }
        return m_strings[index];
    }

    void readElement(std::string_view parent, std::size_t depth) {
        constexpr std::size_t longestName = 1024;
        if (depth > deepestRecord) {
            throw Damaged();
        }
        const std::string_view element = string();
        std::string_view name;
        std::uint64_t id = 0;
        Type::Field field;
        for (std::uint64_t left = m_cursor.number(); left > 0; --left) {
            const std::string_view key = string();
            const std::string_view value = string().substr(0, longestName);
            if (key == "name") {
                name = value;
            } else if (key == (element == "class" ? "id" : "class")) {
                id = static_cast<std::uint64_t>(parseInteger<std::int64_t>(value).valueOr(-1));
            } else if (key == "constantPool") {
                field.constant = value == "true";
            } else if (key == "dimension") {
                field.array = value != "0";
            }
        }
        if (element == "class") {
            m_declarations.push_back({{.id = id, .name = std::string(name), .kind = kindOf(name)}});
        } else if (element == "field" && parent == "class") {
            field.name = name;
            m_declarations.back().type.fields.push_back(std::move(field));
            m_declarations.back().fieldTypes.push_back(id);
        }
        for (std::uint64_t left = m_cursor.number(); left > 0; --left) {
            readElement(element, depth + 1);
        }
    }

    Cursor m_cursor;
    std::vector<std::string> m_strings;
    std::vector<Declaration> m_declarations;
};

} // namespace

Metadata::Metadata(Cursor body) {
    std::vector<std::pair<Type*, std::vector<std::uint64_t>>> unlinked;
    for (DeclarationReader::Declaration& declaration : DeclarationReader(body).read()) {
        std::unique_ptr<Type>& slot = m_types[declaration.type.id];
        if (!slot) {
            slot = std::make_unique<Type>(std::move(declaration.type));
            unlinked.emplace_back(slot.get(), std::move(declaration.fieldTypes));
        }
    }
    for (const auto& [owner, fieldTypes] : unlinked) {
        for (std::size_t i = 0; i < fieldTypes.size(); ++i) {
            owner->fields[i].type = type(fieldTypes[i]);
            if (owner->fields[i].type == nullptr) {
                throw Damaged();
            }
        }
    }
}

const Type* Metadata::type(std::uint64_t id) const {
    const auto found = m_types.find(id);
    return found == m_types.end() ? nullptr : found->second.get();
}

void skipValue(Cursor& cursor, const Type& type, std::size_t depth) {
    switch (type.kind) {
    case Type::Kind::Byte: cursor.byte(); break;
    case Type::Kind::Int:
    case Type::Kind::Long: cursor.number(); break;
    case Type::Kind::Float: cursor.take(4); break;
    case Type::Kind::Double: cursor.take(8); break;
    case Type::Kind::String: cursor.skipString(); break;
    case Type::Kind::Record:
        // With no empty record every value takes a byte, so no declared count can outlast the input.
        if (type.fields.empty() || depth > deepestRecord) {
            throw Damaged();
        }
        for (const Type::Field& field : type.fields) {
            skipField(cursor, field, depth + 1);
        }
        break;
    }
}

void skipField(Cursor& cursor, const Type::Field& field, std::size_t depth) {
    for (std::uint64_t left = field.array ? cursor.number() : 1; left > 0; --left) {
        if (field.constant) {
            cursor.number();
        } else {
            skipValue(cursor, *field.type, depth);
        }
    }
}

} // namespace jitlens::jfr
