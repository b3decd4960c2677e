#pragma once

#include <jitlens/model/run.h>

#include <absl/container/flat_hash_map.h>

namespace jitlens {

/// Names that stay the same across runs, JDKs and formats. Get them with `run.index<MethodKeys>()`.
///
/// A key is the method's full name without the number or address of a generated class. A lambda's class is named after
/// the method that it calls, where the run shows it: "Main$$Lambda{lambda$main$0}.apply(Object)". Several methods of a
/// run may share a key, as a bridge method and its target do.
class MethodKeys {
public:
    explicit MethodKeys(const Run& run);

    /// Empty for no method.
    std::string_view of(MethodId method) const;
    /// Of the methods with this key, the one that was compiled most often; none if there is none.
    MethodId find(std::string_view key) const;
    /// Whether the key also fits other generated classes, so that equal keys need not mean the same code.
    bool isVague(MethodId method) const { return method && m_entries[method.index()].vague; }
    /// This run's method for one of another run. Where one of the two logs lacks the parameters, or what a lambda
    /// calls, it is the only method that agrees in the rest. None if there is no such method.
    MethodId match(const Run& other, MethodId method) const;

private:
    struct Entry {
        StringId key;
        MethodId sameKey; ///< the next method with this key
        bool vague = false;
    };

    MethodId matchLoosely(const Run& other, MethodId method) const;

    const Run& m_run;
    StringPool m_keys;
    std::vector<Entry> m_entries;
    absl::flat_hash_map<std::string_view, MethodId> m_methods;
};

/// A class name without the number or address that the JVM gives a generated class.
std::string_view stableClassName(std::string_view name);

} // namespace jitlens
