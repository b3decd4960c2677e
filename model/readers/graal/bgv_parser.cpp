#include "readers/graal/bgv_parser.h"

#include "readers/limits.h"

#include <absl/strings/str_format.h>

#include <algorithm>

namespace jitlens::graal {
namespace {

enum RecordTag : std::uint8_t { BeginGroup, BeginGraph, EndGroup, BeginDocument, Magic = 'B' };

enum PoolTag : std::uint8_t {
    PoolNew,
    PoolString,
    PoolEnum,
    PoolClass,
    PoolMethod,
    PoolNull,
    PoolNodeClass,
    PoolField,
    PoolSignature,
    PoolPosition,
    PoolNode,
};

enum ValueTag : std::uint8_t {
    ValuePool,
    ValueInt,
    ValueLong,
    ValueDouble,
    ValueFloat,
    ValueTrue,
    ValueFalse,
    ValueArray,
    ValueGraph,
};

/// A reference of a few bytes copies a name, so a short file could otherwise fill the memory.
constexpr std::size_t longestName = 1024;
constexpr int jdk9Version = 1;

[[noreturn]] void unknownTag() {
    throw BgvDamage("The graph dump is damaged: it holds an unknown tag or constant");
}

} // namespace

class BgvParser::Nesting {
public:
    explicit Nesting(BgvParser& parser) : m_depth(parser.m_depth) {
        if (++m_depth > limits::nestingDepth) {
            parser.m_input.refuse(absl::StrFormat("nested deeper than the limit of %d levels", limits::nestingDepth));
        }
    }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --m_depth; }

private:
    std::size_t& m_depth;
};

std::optional<BgvRecord> BgvParser::next() {
    if (m_bytes.atEnd()) {
        return {};
    }
    BgvRecord record;
    switch (m_bytes.u8()) {
    case Magic: readHeader(); break;
    case BeginGroup: readGroup(record); break;
    case EndGroup: record.kind = BgvRecord::Kind::CloseGroup; break;
    case BeginDocument:
        record.kind = BgvRecord::Kind::Properties;
        record.properties = readProperties();
        break;
    case BeginGraph: readGraph(record); break;
    default: unknownTag();
    }
    return record;
}

void BgvParser::readHeader() {
    for (const char expected : std::string_view("IGV")) {
        if (static_cast<char>(m_bytes.u8()) != expected) {
            unknownTag();
        }
    }
    m_version = m_bytes.u8();
    m_bytes.skip(1);
    if (m_version != jdk9Version && (m_version < 6 || m_version > 8)) {
        throw BgvDamage("The graph dump's format is none of the known versions, 1 and 6 to 8");
    }
    m_pool.clear();
}

void BgvParser::readGroup(BgvRecord& record) {
    record.kind = BgvRecord::Kind::OpenGroup;
    record.name = readConstant().text;
    readConstant();
    const Constant& method = readConstant();
    record.holder = method.holder;
    record.method = method.text;
    m_bytes.skip(4);
    record.properties = readProperties();
}

void BgvParser::readGraph(BgvRecord& record) {
    record.kind = BgvRecord::Kind::Graph;
    if (m_version == jdk9Version) {
        record.name = readConstant().text;
        record.properties = readProperties();
    } else {
        m_bytes.skip(4);
        record.name = readTitle();
        skipProperties();
    }
    record.nodes = readNodesAndBlocks();
}

std::string BgvParser::readTitle() {
    std::string title(m_bytes.text());
    std::size_t from = 0;
    for (std::uint64_t left = m_bytes.count(); left > 0; --left) {
        const Constant* value = readValue();
        const std::size_t at = title.find('%', from);
        if (value == nullptr || at == std::string::npos || title.size() > longestName) {
            from = at == std::string::npos ? title.size() : at + 1;
            continue;
        }
        const std::string text =
            value->text.substr(value->kind == PoolClass ? value->text.rfind('.') + 1 : 0, longestName);
        title.replace(at, 2, text);
        from = at + text.size();
    }
    return title;
}

void BgvParser::skipInnerGraph() {
    const Nesting nesting(*this);
    skipProperties();
    readNodesAndBlocks();
}

std::int32_t BgvParser::readNodesAndBlocks() {
    const std::uint64_t nodes = m_bytes.count();
    for (std::uint64_t left = nodes; left > 0; --left) {
        readNode();
    }
    for (std::uint64_t blocks = m_bytes.count(); blocks > 0; --blocks) {
        m_bytes.skip(4);
        m_bytes.skip(4 * m_bytes.count());
        m_bytes.skip(4 * m_bytes.count());
    }
    return static_cast<std::int32_t>(nodes);
}

void BgvParser::readNode() {
    m_bytes.skip(4);
    const Constant& nodeClass = readConstant();
    if (nodeClass.kind != PoolNodeClass) {
        unknownTag();
    }
    // The properties may give the class's slot to another constant.
    const std::size_t first = m_edges.size();
    m_edges.insert(m_edges.end(), nodeClass.edgeIsList.begin(), nodeClass.edgeIsList.end());
    m_bytes.skip(1);
    skipProperties();
    for (std::size_t edge = first; edge < m_edges.size(); ++edge) {
        m_bytes.skip(m_edges[edge] != 0 ? 4 * std::uint64_t{m_bytes.u16()} : 4);
    }
    m_edges.resize(first);
}

std::uint64_t BgvParser::readPropertyCount() {
    const std::uint16_t count = m_bytes.u16();
    return count == 0xFFFF && m_version >= 8 ? m_bytes.count() : count;
}

void BgvParser::skipProperties() {
    for (std::uint64_t left = readPropertyCount(); left > 0; --left) {
        readConstant();
        readValue();
    }
}

BgvProperties BgvParser::readProperties() {
    constexpr std::size_t mostKept = 256;
    BgvProperties properties;
    for (std::uint64_t left = readPropertyCount(); left > 0; --left) {
        std::string key = readConstant().text;
        if (const Constant* value = readValue(); value != nullptr && properties.size() < mostKept) {
            properties[std::move(key)] = value->text;
        }
    }
    return properties;
}

const BgvParser::Constant* BgvParser::readValue() {
    switch (m_bytes.u8()) {
    case ValuePool: return &readConstant();
    case ValueInt:
    case ValueFloat: m_bytes.skip(4); break;
    case ValueLong:
    case ValueDouble: m_bytes.skip(8); break;
    case ValueTrue:
    case ValueFalse: break;
    case ValueArray: skipArray(); break;
    case ValueGraph: skipInnerGraph(); break;
    default: unknownTag();
    }
    return nullptr;
}

void BgvParser::skipArray() {
    const std::uint8_t element = m_bytes.u8();
    const std::uint64_t count = m_bytes.count();
    switch (element) {
    case ValuePool: skipConstants(count); break;
    case ValueInt: m_bytes.skip(4 * count); break;
    case ValueDouble: m_bytes.skip(8 * count); break;
    default: unknownTag();
    }
}

const BgvParser::Constant& BgvParser::readConstant() {
    const std::uint8_t tag = m_bytes.u8();
    if (tag == PoolNull) {
        return m_null;
    }
    if (tag == PoolNew) {
        return define();
    }
    const std::uint16_t slot = m_bytes.u16();
    if (tag > PoolNode || slot >= m_pool.size()) {
        unknownTag();
    }
    return m_pool[slot];
}

const BgvParser::Constant& BgvParser::define() {
    const Nesting nesting(*this);
    const std::uint16_t slot = m_bytes.u16();
    if (slot >= m_pool.size()) {
        m_pool.resize(slot + 1U);
    }
    Constant constant;
    constant.kind = m_bytes.u8();
    readPayload(constant);
    return m_pool[slot] = std::move(constant);
}

void BgvParser::readPayload(Constant& constant) {
    switch (constant.kind) {
    case PoolString: constant.text = m_bytes.text(); break;
    case PoolEnum:
        readConstant();
        m_bytes.skip(4);
        break;
    case PoolClass:
        constant.text = m_bytes.text();
        if (m_bytes.u8() != 0) {
            skipConstants(m_bytes.count());
        }
        break;
    case PoolMethod:
        constant.holder = readConstant().text.substr(0, longestName);
        constant.text = readConstant().text.substr(0, longestName);
        readConstant();
        m_bytes.skip(4);
        m_bytes.text();
        break;
    case PoolNodeClass:
        if (m_version == jdk9Version) {
            m_bytes.text();
        } else {
            readConstant();
        }
        m_bytes.text();
        readEdges(constant, 2);
        readEdges(constant, 1);
        break;
    case PoolField:
        skipConstants(3);
        m_bytes.skip(4);
        break;
    case PoolSignature: skipConstants(m_bytes.u16() + 1U); break;
    case PoolPosition:
        readConstant();
        m_bytes.skip(4);
        while (&readConstant() != &m_null) {
            m_bytes.text();
            m_bytes.skip(12);
        }
        readConstant();
        break;
    case PoolNode:
        m_bytes.skip(4);
        readConstant();
        break;
    default: unknownTag();
    }
}

void BgvParser::readEdges(Constant& nodeClass, int constantsEach) {
    for (int left = m_bytes.u16(); left > 0; --left) {
        nodeClass.edgeIsList.push_back(m_bytes.u8());
        skipConstants(static_cast<std::uint64_t>(constantsEach));
    }
}

void BgvParser::skipConstants(std::uint64_t count) {
    for (; count > 0; --count) {
        readConstant();
    }
}

} // namespace jitlens::graal
