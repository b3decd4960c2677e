#include <jitlens/model/method_names.h>

#include <algorithm>
#include <array>

namespace jitlens {
namespace {

std::string_view primitiveName(char code) {
    switch (code) {
    case 'B': return "byte";
    case 'C': return "char";
    case 'D': return "double";
    case 'F': return "float";
    case 'I': return "int";
    case 'J': return "long";
    case 'S': return "short";
    case 'Z': return "boolean";
    default: return "?";
    }
}

/// Where a class's own name starts. The slash before a hidden class's address, or a hash after it, separates nothing.
std::size_t simpleNameStart(std::string_view name) {
    for (std::size_t index = name.size(); index-- > 1;) {
        const char before = name[index - 1];
        if ((before == '.' || before == '/') && (name[index] < '0' || name[index] > '9')) {
            return index;
        }
    }
    return 0;
}

enum class Packages { Keep, Drop };

/// Appends the type at the front of a descriptor, and removes it from there.
void appendType(std::string& out, std::string_view& descriptor, Packages packages) {
    const std::size_t dimensions = std::min(descriptor.find_first_not_of('['), descriptor.size());
    descriptor.remove_prefix(dimensions);
    std::size_t length = 1;
    if (descriptor.starts_with('L')) {
        const std::string_view name = descriptor.substr(1, descriptor.find(';') - 1);
        out += name.substr(packages == Packages::Drop ? simpleNameStart(name) : 0);
        length = name.size() + 2;
    } else {
        out += primitiveName(descriptor.empty() ? '?' : descriptor.front());
    }
    descriptor.remove_prefix(std::min(length, descriptor.size()));
    for (std::size_t index = 0; index < dimensions; ++index) {
        out += "[]";
    }
}

void appendParameters(std::string& out, std::string_view descriptor) {
    out += '(';
    descriptor.remove_prefix(descriptor.starts_with('(') ? 1 : 0);
    for (bool first = true; !descriptor.empty() && descriptor.front() != ')'; first = false) {
        out += first ? "" : ", ";
        appendType(out, descriptor, Packages::Drop);
    }
    out += ')';
}

bool isJdkClass(std::string_view name) {
    // Not all of com.sun and javax: libraries such as JNA, Jersey and servlets live there too.
    constexpr std::array<std::string_view, 20> prefixes = {"java.",
                                                           "jdk.",
                                                           "sun.",
                                                           "[",
                                                           "org.graalvm.compiler.",
                                                           "com.sun.proxy.",
                                                           "com.sun.tools.",
                                                           "com.sun.source.",
                                                           "com.sun.org.apache.",
                                                           "com.sun.crypto.",
                                                           "com.sun.jmx.",
                                                           "com.sun.management.",
                                                           "javax.crypto.",
                                                           "javax.lang.model.",
                                                           "javax.management.",
                                                           "javax.net.",
                                                           "javax.security.",
                                                           "javax.swing.",
                                                           "javax.tools.",
                                                           "javax.xml."};
    return std::ranges::any_of(prefixes, [name](std::string_view prefix) { return name.starts_with(prefix); });
}

} // namespace

std::string parametersOf(std::string_view descriptor) {
    std::string text;
    appendParameters(text, descriptor);
    return text;
}

std::string javaClassName(std::string_view name) {
    if (!name.starts_with('[')) {
        return std::string(name);
    }
    std::string text;
    appendType(text, name, Packages::Keep);
    return text;
}

MethodNames::MethodNames(const Run& run) {
    m_entries.reserve(run.methods.size());
    std::string text;
    for (const Method& method : run.methods) {
        const std::string_view holder = run.strings[method.holder];
        Entry entry{.jdk = isJdkClass(holder)};
        if (holder.starts_with('[')) {
            text = javaClassName(holder);
        } else {
            text = holder;
        }
        entry.classStart = static_cast<std::uint32_t>(simpleNameStart(text));
        text += text.empty() ? "" : ".";
        entry.memberStart = static_cast<std::uint32_t>(text.size());
        text += run.strings[method.name];
        entry.parametersStart = static_cast<std::uint32_t>(text.size());
        if (method.descriptor) {
            appendParameters(text, run.strings[method.descriptor]);
        } else {
            text += run.strings[method.parameters];
        }
        entry.full = m_names.add(text);
        m_entries.push_back(entry);
    }
}

const MethodNames::Entry& MethodNames::entry(MethodId method) const {
    static const Entry none;
    return method ? m_entries[method.index()] : none;
}

std::string_view MethodNames::full(MethodId method) const {
    return m_names[entry(method).full];
}

std::string_view MethodNames::withoutPackage(MethodId method) const {
    return full(method).substr(entry(method).classStart);
}

std::string_view MethodNames::brief(MethodId method) const {
    return full(method).substr(0, entry(method).parametersStart).substr(entry(method).classStart);
}

std::string_view MethodNames::member(MethodId method) const {
    return full(method).substr(entry(method).memberStart);
}

std::string_view MethodNames::package(MethodId method) const {
    return full(method).substr(0, std::max(entry(method).classStart, 1U) - 1);
}

std::string_view MethodNames::simpleClass(MethodId method) const {
    return full(method).substr(0, std::max(entry(method).memberStart, 1U) - 1).substr(entry(method).classStart);
}

bool MethodNames::isJdk(MethodId method) const {
    return entry(method).jdk;
}

std::string compileCommandPattern(const Run& run, MethodId method) {
    const Method& row = run.methods[method];
    std::string pattern(run.strings[row.holder]);
    // A hidden class has another number and address in the next run.
    if (const std::size_t lambda = pattern.find("$$Lambda"); lambda != std::string::npos) {
        pattern.replace(lambda, std::string::npos, "$$Lambda*");
    } else if (const std::size_t address = pattern.find('/'); address != std::string::npos) {
        pattern.replace(address, std::string::npos, "*");
    }
    std::ranges::replace(pattern, '.', '/');
    return pattern.append(".").append(run.strings[row.name]).append(run.strings[row.descriptor]);
}

} // namespace jitlens
