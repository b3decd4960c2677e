#include "readers/jfr/method_reader.h"

#include "readers/input/text.h"

#include <absl/strings/str_format.h>

namespace jitlens::jfr {
namespace {

/// Splits off the hash code that ends the name of a hidden class in some JDKs' constants.
MaybeInt takeHashCode(std::string_view& name) {
    const std::size_t mark = name.find_last_not_of("0123456789");
    const bool marked = mark != std::string_view::npos && (name[mark] == '/' || name[mark] == '.');
    const MaybeInt hash = marked ? parseInteger(name.substr(mark + 1)) : std::nullopt;
    name = hash ? name.substr(0, mark) : name;
    return hash;
}

/// A hidden class as the JVM's logs spell it, "Host$$Lambda/0x1f00". A recording may have a plus or a dot there.
std::string_view loggedClassName(std::string_view name, std::string& scratch) {
    const std::size_t address = name.rfind("0x");
    if (address == std::string_view::npos || address == 0 || (name[address - 1] != '+' && name[address - 1] != '.')) {
        return name;
    }
    scratch = std::string(name);
    scratch[address - 1] = '/';
    return scratch;
}

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

} // namespace

MethodId MethodReader::method(std::string_view holder, const Value& method) {
    const std::string_view holderName = loggedClassName(holder, m_scratch[0]);
    const std::string_view name = method["name"].text(m_scratch[1]);
    const std::string_view descriptor = method["descriptor"].text(m_scratch[2]);
    if (holderName.empty() || name.empty()) {
        return {};
    }
    if (isAscii(holderName) && isAscii(name) && isAscii(descriptor)) {
        return m_builder.method(holderName, name, descriptor);
    }
    return m_builder.method(decodeJvmName(holderName), decodeJvmName(name), decodeJvmName(descriptor));
}

MethodId MethodReader::method(const Value& constant) {
    const auto [known, isNew] = m_known.try_emplace(constant.identity());
    if (!isNew) {
        return known->second;
    }
    std::string_view holder = constant["type"]["name"].text(m_scratch[0]);
    const MaybeInt hash = takeHashCode(holder);
    // Before JDK 15 only the hash code tells generated classes apart, and a callee is named without it.
    const std::string hashed = hash && !contains(holder, "0x") ? absl::StrFormat("%s/0x%x", holder, *hash) : "";
    const MethodId plain = method(holder, constant);
    known->second = hashed.empty() ? plain : method(hashed, constant);
    if (known->second != plain) {
        m_asCallee[known->second] = plain;
    }
    return known->second;
}

MethodId MethodReader::asCallee(MethodId method) const {
    const auto found = m_asCallee.find(method);
    return found == m_asCallee.end() ? method : found->second;
}

} // namespace jitlens::jfr
