#pragma once

#include <jitlens/model/run.h>

namespace jitlens {

/// How the methods of a run read. Get it with `run.index<MethodNames>()`. Every name of "no method" is empty.
class MethodNames {
public:
    explicit MethodNames(const Run& run);

    /// "java.util.HashMap.put(Object, Object)"
    std::string_view full(MethodId method) const;
    /// "HashMap.put(Object, Object)"
    std::string_view withoutPackage(MethodId method) const;
    /// "HashMap.put"
    std::string_view brief(MethodId method) const;
    /// "put(Object, Object)"
    std::string_view member(MethodId method) const;
    /// "java.util"
    std::string_view package(MethodId method) const;
    /// "HashMap"
    std::string_view simpleClass(MethodId method) const;
    bool isJdk(MethodId method) const;

private:
    struct Entry {
        StringId full;
        std::uint32_t classStart = 0;
        std::uint32_t memberStart = 0;
        std::uint32_t parametersStart = 0;
        bool jdk = false;
    };
    const Entry& entry(MethodId method) const;

    StringPool m_names;
    std::vector<Entry> m_entries;
};

/// "(int, Object)" from "(ILjava/lang/Object;)V".
std::string parametersOf(std::string_view descriptor);

/// "java.lang.Object[]" from "[Ljava.lang.Object;"; other class names are unchanged.
std::string javaClassName(std::string_view name);

/// The method as -XX:CompileCommand takes it: "java/util/HashMap.put(Ljava/lang/Object;...)...".
std::string compileCommandPattern(const Run& run, MethodId method);

} // namespace jitlens
