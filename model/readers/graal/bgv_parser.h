#pragma once

#include "readers/graal/bgv_bytes.h"

#include <map>

namespace jitlens::graal {

/// The properties whose values are text.
using BgvProperties = std::map<std::string, std::string, std::less<>>;

struct BgvRecord {
    enum class Kind : std::uint8_t { Header, Properties, OpenGroup, Graph, CloseGroup };

    Kind kind = Kind::Header;
    std::string name;   ///< a group's name or a graph's title, with classes by their simple names
    std::string holder; ///< of a group's method
    std::string method;
    BgvProperties properties; ///< of the document, a group, or a graph of JDK 9
    std::int32_t nodes = 0;
};

/// Decodes the binary graph format as far as it takes to count each graph's nodes.
class BgvParser {
public:
    explicit BgvParser(Input& input) : m_input(input), m_bytes(input) {}

    /// None at the end. Throws BgvDamage, and Error past the nesting limit.
    std::optional<BgvRecord> next();

private:
    /// An entry of the constant pool.
    struct Constant {
        std::uint8_t kind = 0;
        std::string text; ///< a string, or the name of a class or a method
        std::string holder;
        std::vector<std::uint8_t> edgeIsList; ///< of a node class: its inputs, then its successors
    };
    class Nesting;

    void readHeader();
    void readGroup(BgvRecord& record);
    void readGraph(BgvRecord& record);
    std::string readTitle();
    void skipInnerGraph();
    /// Gives the number of nodes.
    std::int32_t readNodesAndBlocks();
    void readNode();
    std::uint64_t readPropertyCount();
    void skipProperties();
    BgvProperties readProperties();
    /// Null unless the value is a constant. Like `readConstant`'s result, it lasts until the next read.
    const Constant* readValue();
    void skipArray();
    const Constant& readConstant();
    const Constant& define();
    void readPayload(Constant& constant);
    void readEdges(Constant& nodeClass, int constantsEach);
    void skipConstants(std::uint64_t count);

    Input& m_input;
    BgvBytes m_bytes;
    std::vector<Constant> m_pool;
    Constant m_null;
    std::vector<std::uint8_t> m_edges; ///< of the nodes being read, which nest through their properties
    int m_version = 0;
    std::size_t m_depth = 0;
};

} // namespace jitlens::graal
