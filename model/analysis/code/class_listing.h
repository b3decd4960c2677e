#pragma once

#include <jitlens/model/method_code.h>

namespace jitlens {

struct ListedMethod {
    std::string declaration; ///< javap's Java-like line, the only place where it names the method
    std::string descriptor;
    std::vector<Bytecode> bytecodes; ///< none if it is native or abstract
    std::int64_t size = 0;           ///< in bytes
};

/// What `javap -c -l -p -s` prints for one class.
struct ClassListing {
    std::string name;
    std::string sourceFile; ///< empty if it was compiled without
    std::vector<ListedMethod> methods;
};

ClassListing parseClassListing(std::string_view text);

/// The methods that a log's method may be: several only where the log does not tell overloads apart.
std::vector<const ListedMethod*> findListed(const ClassListing& listing, const Run& run, const Method& method);

} // namespace jitlens
