#include "readers/hotspot_text/printed_methods.h"

#include "readers/input/text.h"

#include <cstring>

namespace jitlens {
namespace {

bool needsDecoding(std::string_view name) {
    std::uint64_t bits = 0;
    std::string_view rest = name;
    for (std::uint64_t word = 0; rest.size() >= sizeof word; rest.remove_prefix(sizeof word)) {
        std::memcpy(&word, rest.data(), sizeof word);
        bits |= word;
    }
    for (const char c : rest) {
        bits |= static_cast<unsigned char>(c);
    }
    return (bits & 0x8080'8080'8080'8080U) != 0 || contains(name, "\\");
}

MethodId firstMethodNamed(std::string_view name, RunBuilder& builder) {
    std::string decoded;
    if (needsDecoding(name)) {
        name = decoded = decodeJvmName(name);
    }
    const std::size_t colons = name.find("::");
    if (colons == std::string_view::npos) {
        return {};
    }
    const std::string_view holder = name.substr(0, colons);
    name.remove_prefix(colons + 2);
    if (holder.ends_with("invoke.MethodHandle")) { // "linkToStatic(LL)I" has a signature of its own kind
        name = name.substr(0, name.find('('));
    }
    // Only a class that is not loaded, or a hidden one, has a slash in its name.
    const StringId holderId = contains(holder, "/") ? builder.string(dottedClassName(holder)) : builder.string(holder);
    return builder.method({.holder = holderId, .name = builder.string(name)});
}

} // namespace

MethodId PrintedMethods::idOf(const PrintedMethod& printed, RunBuilder& builder) {
    MethodId& first = m_firstOfName[fingerprintOf(printed.name)];
    first = first ? first : firstMethodNamed(printed.name, builder);
    if (!first) {
        return {};
    }
    Rows<Method>& methods = builder.run().methods;
    if (!methods[first].bytecodeBytes) {
        methods[first].bytecodeBytes = printed.bytes;
    }
    if (!printed.bytes || printed.bytes == methods[first].bytecodeBytes) {
        return first;
    }
    MethodId& overload = m_overloads[{first, *printed.bytes}];
    if (!overload) {
        overload =
            methods.add({.holder = methods[first].holder, .name = methods[first].name, .bytecodeBytes = printed.bytes});
    }
    return overload;
}

std::string classOfSymbol(std::string_view symbol) {
    std::string name = dottedClassName(decodeJvmName(symbol));
    // A hidden class's symbol has a plus where every other output has a slash.
    if (const std::size_t address = name.rfind("+0x"); address != std::string::npos) {
        name[address] = '/';
    }
    return name;
}

} // namespace jitlens
