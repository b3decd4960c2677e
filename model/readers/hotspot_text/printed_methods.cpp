#include "readers/hotspot_text/printed_methods.h"

#include "readers/hotspot_text/call_sites.h"
#include "readers/input/text.h"

namespace jitlens {
namespace {

/// False for most names. Only a class that is not loaded, or a hidden one, has a slash; only MethodHandle's own
/// methods, as "linkToStatic(LL)I", have a signature.
bool maySpellOtherwise(std::string_view name) {
    return !isAscii(name) || contains(name, "\\") || contains(name, "/") || contains(name, "(");
}

std::string plainSpelling(std::string_view printed) {
    const std::string name = decodeJvmName(printed);
    const std::size_t colons = std::min(name.find("::"), name.size());
    const std::string holder = dottedClassName(std::string_view(name).substr(0, colons));
    const std::size_t end = holder.ends_with("invoke.MethodHandle") ? name.find('(', colons) : std::string::npos;
    return holder + name.substr(colons, end - colons);
}

} // namespace

MethodId PrintedMethods::firstNamed(std::string_view name, RunBuilder& builder) {
    const Fingerprint printed = fingerprintOf(name);
    if (const auto known = m_firstOfName.find(printed); known != m_firstOfName.end()) {
        return known->second;
    }
    const std::string plain = maySpellOtherwise(name) ? plainSpelling(name) : "";
    name = plain.empty() ? name : plain;
    MethodId& first = m_firstOfName[plain.empty() ? printed : fingerprintOf(plain)];
    if (const std::size_t colons = name.find("::"); !first && colons != std::string_view::npos) {
        growLargeTable(builder.run().methods);
        first = builder.run().methods.add(
            {.holder = builder.string(name.substr(0, colons)), .name = builder.string(name.substr(colons + 2))});
    }
    return m_firstOfName.try_emplace(printed, MethodId(first)).first->second;
}

MethodId PrintedMethods::idOf(const PrintedMethod& printed, RunBuilder& builder) {
    const MethodId first = firstNamed(printed.name, builder);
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
